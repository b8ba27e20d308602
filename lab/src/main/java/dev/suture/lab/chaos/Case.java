package dev.suture.lab.chaos;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One fault at one point of one runbook.
 *
 * @param write the write that the fault aims at; for a check, the one before it
 * @param earlier a fault that has struck the run's first guarded write by then
 */
record Case(Book book, Fault fault, Write write, Course course, @Nullable Fault earlier) {
  private static final Set<Fault> LEAVE_A_REQUEST_IN_DOUBT =
      Set.of(Fault.KILL_BEFORE_WRITE, Fault.FREEZE, Fault.ANSWER_500);

  private static final Set<Fault> STRIKE_A_SITE =
      Set.of(
          Fault.KILL_BEFORE_WRITE,
          Fault.KILL_AFTER_WRITE,
          Fault.KILL_IN_CHECK,
          Fault.KILL_ONE_OF_TWO,
          Fault.FREEZE,
          Fault.DROP_REPLY,
          Fault.LATE_REQUEST,
          Fault.LATE_AFTER_ROLLBACK,
          Fault.CANCEL_UNDOING);

  Case(Book book, Fault fault, Write write, Course course) {
    this(book, fault, write, course, null);
  }

  String name() {
    String faults = earlier == null ? fault.label() : earlier.label() + "+" + fault.label();
    return book.label() + "/" + faults + "/" + point();
  }

  String point() {
    String point =
        switch (moment()) {
          case FIRST_READ -> "inspection";
          case AT_GATE -> "gate";
          case LAST_LOOK -> "last-look";
          case IN_CHECK -> "check";
          case AFTER_READ, BEFORE_WRITE, AFTER_WRITE -> write.label();
        };
    return rollsBack() && !book.undos().contains(write) ? point : course.at(point);
  }

  boolean rollsBack() {
    return course == Course.ROLLBACK;
  }

  /** Whether it is a retry that has nothing left to write, and so no gate. */
  boolean onlyChecks() {
    return course == Course.RETRY && book.writes().get(0).isPointOfNoReturn();
  }

  /** A site's step that was held until a whole round is in place would time out first. */
  Fault.Moment moment() {
    boolean inARound = book == JavaBook.CAPV_BOM && outage() != Fault.Outage.NONE;
    return inARound ? Fault.Moment.AT_GATE : fault.moment();
  }

  Fault.Outage outage() {
    return strikesSite() ? Fault.Outage.NONE : fault.outage();
  }

  boolean strikesSite() {
    return book == JavaBook.CAPV_BOM && STRIKE_A_SITE.contains(fault);
  }

  /**
   * A create that may still arrive is turned away only while its name is taken, so its undo keeps
   * something there and asks for a person. This is how the name of that field starts.
   */
  Optional<String> keptField() {
    if (fault != Fault.LATE_AFTER_ROLLBACK) {
      return Optional.empty();
    }
    if (write == JavaWrite.CREATE_SECRET) {
      return Optional.of("secret suture-");
    }
    return write == JavaWrite.SAVE_CONFIG ? Optional.of("empty config suture-") : Optional.empty();
  }

  /**
   * How often the target may accept a write. An upload has no precondition, so the Director accepts
   * a late one beside its retry, and the same release a second time changes nothing.
   */
  int mostCopies(String entry) {
    boolean lateUpload = fault == Fault.LATE_REQUEST && write == JavaWrite.UPLOAD_RELEASE;
    return lateUpload && entry.equals(write.label()) ? 2 : 1;
  }

  /** The outcome that the documented behaviour demands. */
  String outcome() {
    boolean cancelled = rollsBack() && book.rollsBackByCancel();
    String undone = cancelled ? "cancelled" : "rolled-back";
    String undisturbed = rollsBack() || course == Course.FENCE ? undone : "fixed";
    return switch (fault) {
      case CANCEL_DIAGNOSING, CANCEL_AWAITING_APPROVAL, CANCEL_WAITING, CANCEL_CAMPAIGN ->
          "cancelled";
      case MEMBER_FAILS -> "rolled-back";
      case CANCEL_APPLYING, CANCEL_VERIFYING ->
          book.isPastReturnAfter(write) ? "needs-attention" : "cancelled";
      case OTHER_WRITER -> {
        // An edited secret is theirs to keep, so the undo cannot say that it is done.
        if (course == Course.UNDO_RUN && write == JavaWrite.DELETE_SECRET) {
          yield "needs-attention";
        }
        if (!write.yieldsToAnotherWriter()) {
          yield undisturbed;
        }
        yield write.equals(book.writes().get(0)) ? "refused" : "rolled-back";
      }
      default -> isUnknowable() || keptField().isPresent() ? "needs-attention" : undisturbed;
    };
  }

  /** Whether it sits out a long time-out. */
  boolean isSlow() {
    return isUnknowable()
        || course == Course.SOAK
        || fault == Fault.LATE_REQUEST
        || fault == Fault.LATE_AFTER_ROLLBACK;
  }

  /** TKGI's upgrade leaves no mark, so one that may have been sent is never sent again. */
  private boolean isUnknowable() {
    return write == JavaWrite.UPGRADE_CLUSTER && LEAVE_A_REQUEST_IN_DOUBT.contains(fault);
  }
}
