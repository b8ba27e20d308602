package dev.suture.launch;

import dev.suture.policy.Restraint;
import dev.suture.store.Attempts;
import dev.suture.store.Store;
import dev.suture.text.Text;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The cooldown and the cap on attempts. They hold back alerts, and never a person. */
public final class Restraints {
  private final Store store;
  private final Setup setup;

  public Restraints(Store store, Setup setup) {
    this.store = store;
    this.setup = setup;
  }

  /** Why an alert may start no run now. The first alert to meet the cap raises an escalation. */
  public Optional<String> reason(Subject subject) {
    Restraint restraint = setup.terms(subject.runbook(), subject.target()).restraint();
    Instant now = setup.clock().instant();
    return capped(subject, restraint, now).or(() -> coolingDown(subject, restraint, now));
  }

  private Optional<String> capped(Subject subject, Restraint restraint, Instant now) {
    List<Attempts.Ending> attempts =
        store.attempts().since(subject.workflowId(), now.minus(restraint.attemptPeriod())).stream()
            .filter(Attempts.Ending::wrote)
            .toList();
    if (attempts.size() < restraint.maxAttempts()) {
      return Optional.empty();
    }
    Instant until = attempts.get(restraint.maxAttempts() - 1).at().plus(restraint.attemptPeriod());
    String reason =
        "%s has reached its cap of %d attempts in %s and still alerts; no alert starts it before %s"
            .formatted(
                subject.describe(),
                restraint.maxAttempts(),
                Text.duration(restraint.attemptPeriod()),
                until.truncatedTo(ChronoUnit.SECONDS));
    store.attempts().escalate(attempts.get(0).runId(), reason, until);
    return Optional.of(reason);
  }

  private Optional<String> coolingDown(Subject subject, Restraint restraint, Instant now) {
    if (restraint.cooldown().isZero()) {
      return Optional.empty();
    }
    return store.attempts().since(subject.workflowId(), now.minus(restraint.cooldown())).stream()
        .findFirst()
        .map(
            last ->
                "%s is in its cooldown after run %s, until %s"
                    .formatted(
                        subject.describe(),
                        last.runId(),
                        last.at().plus(restraint.cooldown()).truncatedTo(ChronoUnit.SECONDS)));
  }
}
