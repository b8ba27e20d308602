package dev.suture.lab.chaos;

import java.util.List;
import java.util.Set;

/**
 * One fault at one point of one runbook.
 *
 * @param write the write that the fault aims at; for a check, the one before it
 * @param rollsBack whether the target is planted so that the run has to take its changes back
 */
record Case(Book book, Fault fault, Write write, boolean rollsBack) {
  private static final Set<Fault> LEAVE_A_REQUEST_IN_DOUBT =
      Set.of(Fault.KILL_BEFORE_WRITE, Fault.FREEZE, Fault.ANSWER_500);

  String name() {
    String point =
        switch (moment()) {
          case FIRST_READ -> "inspection";
          case AT_GATE -> "gate";
          case IN_CHECK -> "check";
          case AFTER_READ, BEFORE_WRITE, AFTER_WRITE -> write.label();
        };
    boolean inUndo = rollsBack && book.undos().contains(write);
    return book.label() + "/" + fault.label() + "/" + (inUndo ? "undo:" : "") + point;
  }

  Fault.Moment moment() {
    return write == Write.EDIT_BOM ? Fault.Moment.AT_GATE : fault.moment();
  }

  /** The outcomes that the documented behaviour allows. */
  List<String> outcomes() {
    String undisturbed = rollsBack ? "rolled-back" : "fixed";
    return switch (fault) {
      case CANCEL_DIAGNOSING, CANCEL_AWAITING_APPROVAL, CANCEL_WAITING -> List.of("cancelled");
      case CANCEL_APPLYING, CANCEL_VERIFYING ->
          List.of(book.isPastReturnAfter(write) ? "needs-attention" : "cancelled");
      case OTHER_WRITER ->
          List.of(
              switch (write) {
                // The other writer takes the name that the run was about to use.
                case CREATE_SECRET -> "refused";
                case SAVE_CONFIG -> "rolled-back";
                default -> undisturbed;
              });
      default -> List.of(isUnknowable() ? "needs-attention" : undisturbed);
    };
  }

  /** Whether it sits out a long time-out, and so should start early. */
  boolean isSlow() {
    return isUnknowable() || fault == Fault.LATE_REQUEST || fault == Fault.LATE_AFTER_ROLLBACK;
  }

  /** TKGI's upgrade leaves no mark, so one that may have been sent is never sent again. */
  private boolean isUnknowable() {
    return write == Write.UPGRADE_CLUSTER && LEAVE_A_REQUEST_IN_DOUBT.contains(fault);
  }
}
