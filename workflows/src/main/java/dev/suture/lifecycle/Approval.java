package dev.suture.lifecycle;

import dev.suture.ledger.GateTerms;
import dev.suture.ledger.LedgerActivities;
import dev.suture.ledger.Ruling;
import dev.suture.plan.Digest;
import dev.suture.plan.Plan;
import dev.suture.plan.Stage;
import dev.suture.run.Decision;
import dev.suture.run.Event;
import dev.suture.run.Gate;
import dev.suture.run.Outcome;
import dev.suture.run.Run;
import dev.suture.run.State;
import dev.suture.text.Text;
import io.temporal.workflow.Async;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One gate: it shows a stage, and waits for the approvals that policy asks for. Expiry denies. */
final class Approval {
  /** Each reminder adds to the history, and Temporal terminates a run whose history is too long. */
  private static final int MOST_REMINDERS = 100;

  private final Journal journal;
  private final Inbox inbox;
  private final GateTerms terms;
  private final Plan plan;
  private Gate gate;

  private Approval(Journal journal, Inbox inbox, GateTerms terms, Plan plan, Gate gate) {
    this.journal = journal;
    this.inbox = inbox;
    this.terms = terms;
    this.plan = plan;
    this.gate = gate;
  }

  static Approval open(int number, Plan plan, Journal journal, Inbox inbox) {
    Stage stage = plan.stages().get(0);
    Run run = journal.run();
    LedgerActivities ledger = Ledger.local("Read the policy for gate " + number);
    GateTerms terms =
        inbox.await(Pending.start(() -> Async.function(ledger::openGate, run, stage)));

    String digest = Digest.of(run.id(), number, stage);
    Instant now = Timeline.now();
    Gate gate =
        new Gate(
            number,
            digest,
            stage,
            now,
            now.plus(terms.expiry()),
            terms.quorum(),
            terms.verifiedOnly(),
            List.of());
    journal.show(plan.withDigest(digest));
    return new Approval(journal, inbox, terms, plan, gate);
  }

  String digest() {
    return gate.digest();
  }

  Plan plan() {
    return plan;
  }

  /** Whether a newer plan would do exactly what this gate showed. */
  boolean covers(Plan newer) {
    return Digest.of(journal.run().id(), gate.number(), newer.stages().get(0))
        .equals(gate.digest());
  }

  /**
   * Waits until the stage is approved. A rejection, expiry or cancel is a {@link Halt}.
   *
   * @return empty once approved; or, if a requested look found that the target drifted, its new
   *     plan
   */
  Optional<Plan> await(Inspection inspection) {
    String rule = terms.autoApproval();
    if (rule != null) {
      journal.decided(
          new Decision(
              gate.number(),
              gate.digest(),
              Decision.Choice.APPROVE,
              "policy",
              rule,
              Decision.Proof.POLICY,
              Timeline.now()));
      return Optional.empty();
    }
    inbox.openGate(gate.number());
    journal.gate(gate);
    journal.enter(State.AWAITING_APPROVAL, "Waiting for approval: " + gate.stage().summary());
    journal.note(
        Event.Type.GATE_OPENED,
        null,
        "Gate " + gate.number() + ": " + gate.stage().summary(),
        gate);
    try {
      return collectApprovals(inspection);
    } finally {
      journal.gate(null);
      inbox.closeGate();
    }
  }

  private Optional<Plan> collectApprovals(Inspection inspection) {
    for (int reminders = 0; ; reminders++) {
      haltIfExpired();
      Instant alarm = reminders < MOST_REMINDERS ? nextAlarm() : gate.expiresAt();
      String label = alarm.equals(gate.expiresAt()) ? "The gate expires" : "Remind the approvers";
      try (Pending<Void> timer = Timeline.timer(Duration.between(Timeline.now(), alarm), label)) {
        while (!timer.done()) {
          inbox.await(() -> timer.done() || inbox.hasSignal() || inbox.recheckWanted());
          haltIfExpired();
          if (inbox.hasSignal() && weigh(inbox.nextSignal())) {
            return Optional.empty();
          }
          Optional<Plan> drifted = inspection.ifAsked().filter(newer -> !covers(newer));
          if (drifted.isPresent()) {
            return drifted;
          }
        }
      }
      haltIfExpired();
      journal.note(Event.Type.REMINDED, null, "Still waiting for approval", gate);
    }
  }

  private Instant nextAlarm() {
    Duration every = terms.remindEvery();
    if (every == null || Timeline.now().plus(every).isAfter(gate.expiresAt())) {
      return gate.expiresAt();
    }
    return Timeline.now().plus(every);
  }

  /**
   * This goes by the clock, so an approval that a stopped worker finds after expiry is too late.
   */
  private void haltIfExpired() {
    if (!Timeline.now().isBefore(gate.expiresAt())) {
      throw Halt.stopped(
          Outcome.EXPIRED,
          "The plan was not approved within " + Text.duration(terms.expiry()) + ".");
    }
  }

  /** Returns whether the gate now has its quorum. */
  private boolean weigh(Signal signal) {
    Optional<String> defect = signal.defect(gate.digest());
    if (defect.isPresent()) {
      inbox.ignore(signal, defect.get());
      return false;
    }
    LedgerActivities ledger = Ledger.local("Weigh the " + signal.choice().label() + " signal");
    Ruling ruling =
        inbox.await(
            Pending.start(() -> Async.function(ledger::weigh, journal.run(), signal.ballot())));
    Decision decision = ruling.decision();
    if (decision == null) {
      inbox.ignore(signal, ruling.refusal());
      return false;
    }
    if (decision.choice() == Decision.Choice.REJECT) {
      journal.decided(decision);
      String because = decision.reason().isEmpty() ? "." : ": " + decision.reason();
      throw Halt.stopped(Outcome.REJECTED, "Rejected by " + decision.by() + because);
    }
    if (gate.approvedBy().contains(decision.by())) {
      inbox.ignore(signal, decision.by() + " has already approved this plan");
      return false;
    }
    journal.decided(decision);
    gate = gate.withApproval(decision.by());
    journal.gate(gate);
    return gate.approvedBy().size() >= ruling.quorum();
  }
}
