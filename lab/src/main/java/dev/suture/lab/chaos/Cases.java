package dev.suture.lab.chaos;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The list of cases, and seeded samples of it. */
final class Cases {
  /**
   * A file gives no answers, and needs neither credentials nor an API server. A run that waits at
   * its gate would not notice the store.
   */
  private static final Set<Fault> NOT_FOR_A_FILE =
      Set.of(
          Fault.ANSWER_409,
          Fault.ANSWER_429,
          Fault.ANSWER_500,
          Fault.CANCEL_WAITING,
          Fault.RESTART_API_SERVER,
          Fault.STORE_OUTAGE);

  private Cases() {}

  static List<Case> all() {
    List<Case> cases = new ArrayList<>();
    for (Book book : Book.values()) {
      for (Fault fault : Fault.values()) {
        of(book, fault).filter(Cases::isPossible).forEach(cases::add);
      }
    }
    return cases;
  }

  /** At most {@code count} of the matching cases, in an order that only the seed decides. */
  static List<Case> sample(Collection<Book> books, Collection<Fault> faults, long seed, int count) {
    List<Case> cases = all();
    cases.removeIf(each -> !books.contains(each.book()) || !faults.contains(each.fault()));
    Collections.shuffle(cases, new Random(seed));
    return List.copyOf(cases.subList(0, Math.min(count, cases.size())));
  }

  private static Stream<Case> of(Book book, Fault fault) {
    List<Write> writes = book.writes();
    Function<Write, Case> fixing = write -> new Case(book, fault, write, false);
    Function<Write, Case> rollingBack = write -> new Case(book, fault, write, true);
    return switch (fault) {
      case KILL_AT_GATE, CANCEL_DIAGNOSING, CANCEL_AWAITING_APPROVAL ->
          Stream.of(writes.get(0)).map(fixing);
      case KILL_IN_CHECK, CANCEL_VERIFYING -> Stream.of(writes.get(writes.size() - 1)).map(fixing);
      // The second write if there is one, so that the cancel has something to take back.
      case CANCEL_WAITING -> Stream.of(writes.get(Math.min(1, writes.size() - 1))).map(fixing);
      case CANCEL_APPLYING -> writes.stream().map(fixing);
      case CANCEL_UNDOING -> book.undos().stream().map(rollingBack);
      case LATE_AFTER_ROLLBACK -> book.reversibleWrites().stream().map(rollingBack);
      default -> Stream.concat(writes.stream().map(fixing), book.undos().stream().map(rollingBack));
    };
  }

  private static boolean isPossible(Case candidate) {
    if (candidate.book() == Book.CAPV_BOM) {
      boolean onlyForTheEdit =
          candidate.moment() == Fault.Moment.AT_GATE || candidate.fault() == Fault.OTHER_WRITER;
      return !NOT_FOR_A_FILE.contains(candidate.fault())
          && !(onlyForTheEdit && candidate.rollsBack());
    }
    return switch (candidate.fault()) {
      case RESTART_API_SERVER -> candidate.book() != Book.TKGI_AWS_HOSTNAME;
      // TKGI's journal does not say who asked for an upgrade.
      case OTHER_WRITER -> candidate.write() != Write.UPGRADE_CLUSTER;
      default -> true;
    };
  }
}
