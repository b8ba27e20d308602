package dev.suture.lifecycle;

import dev.suture.ledger.Admission;
import dev.suture.ledger.Claim;
import dev.suture.ledger.LedgerActivities;
import dev.suture.plan.Plan;
import dev.suture.run.Run;
import dev.suture.run.State;
import io.temporal.workflow.Async;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Between approval and the first write: preconditions, policy, the lock, and the re-check. */
final class Admittance {
  /** A re-check can wait hours for credentials, while a window closes or a freeze begins. */
  private static final Duration ADMISSION_LASTS = Duration.ofSeconds(30);

  private final Journal journal;
  private final Inbox inbox;
  private final Inspection inspection;
  private final StageRunner stages;

  Admittance(Journal journal, Inbox inbox, Inspection inspection, StageRunner stages) {
    this.journal = journal;
    this.inbox = inbox;
    this.inspection = inspection;
    this.stages = stages;
  }

  /**
   * Returns a fresh plan. If the approval still covers it, the run holds the lock and may write.
   */
  Plan enter(Approval approval) {
    Run run = journal.run();
    Claim claim = new Claim(run.id(), run.runbook(), run.target(), approval.plan().lock());
    while (true) {
      stages.awaitPreconditions(approval.plan().stages().get(0));
      String heldFor = admit(claim).heldFor();
      if (heldFor == null) {
        journal.enter(State.APPLYING, "Checking that the approved plan still holds");
        Instant staleAt = Timeline.now().plus(ADMISSION_LASTS);
        Plan fresh = inspection.again();
        heldFor = Timeline.now().isBefore(staleAt) ? null : admit(claim).heldFor();
        if (heldFor == null) {
          return fresh;
        }
      }
      hold(claim, heldFor);
      Optional<Plan> drifted = inspection.ifAsked().filter(newer -> !approval.covers(newer));
      if (drifted.isPresent()) {
        return drifted.get();
      }
    }
  }

  private Admission admit(Claim claim) {
    journal.claim();
    if (journal.run().state() != State.WAITING) {
      journal.enter(State.APPLYING, "Taking the lock");
    }
    inbox.await(journal::stored);
    LedgerActivities ledger = Ledger.local("Take the lock on " + claim.lock());
    return inbox.await(Pending.start(() -> Async.function(ledger::admit, claim)));
  }

  private void hold(Claim claim, String heldFor) {
    journal.release();
    journal.waiting("Waiting for " + heldFor);
    LedgerActivities ledger = Ledger.remote("Wait for " + heldFor);
    try (Pending<Void> turn =
        Pending.start(() -> Async.procedure(ledger::awaitAdmission, claim, heldFor))) {
      inbox.await(() -> turn.done() || inbox.recheckWanted());
    }
  }
}
