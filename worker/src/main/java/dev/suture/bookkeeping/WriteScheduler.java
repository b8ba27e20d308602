package dev.suture.bookkeeping;

import dev.suture.authority.Authority;
import dev.suture.authority.Judgement;
import dev.suture.launch.Setup;
import dev.suture.ledger.Admission;
import dev.suture.ledger.Claim;
import dev.suture.store.Applicant;
import dev.suture.store.Store;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;

/** Whether a run may start writing. A reason stays the same for as long as its cause does. */
final class WriteScheduler {
  private static final long DELAY_STEP_MILLIS = 200;

  /** Hardly any stage is quicker, so a run sleeps this long for each full set of slots ahead. */
  private static final long DELAY_PER_TURN_MILLIS = 2_000;

  private static final long LONGEST_DELAY_MILLIS = 15_000;

  /** The run at the head of the queue keeps all others waiting for as long as it sleeps. */
  private static final long LONGEST_DELAY_AT_HEAD_MILLIS = 1_000;

  private final Store store;
  private final Setup setup;
  private final Authority authority;

  WriteScheduler(Store store, Setup setup) {
    this.store = store;
    this.setup = setup;
    this.authority = new Authority(store, setup);
  }

  Admission admit(Claim claim) {
    Judgement judgement = judge(claim);
    if (judgement instanceof Judgement.Denied denied) {
      return denied.admission();
    }
    Applicant applicant = applicant(claim, (Judgement.Approved) judgement);
    Optional<String> window = authority.closedWindow(claim.runbook(), claim.target());
    if (window.isPresent()) {
      store.leases().queue(applicant);
      return new Admission(window.get());
    }
    return store.leases().acquire(applicant).map(Admission::new).orElse(Admission.GRANTED);
  }

  /**
   * How long to wait before the next look, or empty if the run is no longer held for this reason.
   */
  Optional<Duration> stillHeld(Claim claim, String reason, IntSupplier attempt) {
    Judgement judgement = judge(claim);
    if (judgement instanceof Judgement.Denied denied) {
      return Optional.of(reason)
          .filter(same -> same.equals(denied.admission().heldFor()))
          .map(same -> delay(attempt.getAsInt(), 0, LONGEST_DELAY_MILLIS));
    }
    Applicant applicant = applicant(claim, (Judgement.Approved) judgement);
    Optional<String> hold = authority.hold(claim.runbook(), claim.target());
    if (!hold.or(() -> store.leases().obstacle(applicant)).equals(Optional.of(reason))) {
      return Optional.empty();
    }
    int turnsAhead = store.leases().queue(applicant) / applicant.slots();
    return Optional.of(
        delay(
            attempt.getAsInt(),
            turnsAhead,
            hold.isPresent() ? LONGEST_DELAY_MILLIS : LONGEST_DELAY_AT_HEAD_MILLIS));
  }

  /** Short holds end promptly, long ones cost little, and a run far back looks less often. */
  static Duration delay(int attempt, int turnsAhead, long longestAtHead) {
    long wanted =
        Math.min(attempt * DELAY_STEP_MILLIS, longestAtHead) + turnsAhead * DELAY_PER_TURN_MILLIS;
    long millis = Math.min(wanted, LONGEST_DELAY_MILLIS);
    return Duration.ofMillis(ThreadLocalRandom.current().nextLong(millis / 2, millis));
  }

  private Judgement judge(Claim claim) {
    return store
        .runs()
        .find(claim.runId())
        .map(stored -> authority.judge(stored.run()))
        // The store was replaced. The run writes its record again when it says what it waits for.
        .orElseGet(() -> new Judgement.Denied(new Admission("the store to have its record")));
  }

  private Applicant applicant(Claim claim, Judgement.Approved approved) {
    String target = claim.target();
    int slots = setup.terms(claim.runbook(), target).restraint().maxApplying();
    return new Applicant(
        claim,
        slots,
        authority.labels(target),
        approved.at(),
        runbook -> authority.closedWindow(runbook, target).isEmpty());
  }
}
