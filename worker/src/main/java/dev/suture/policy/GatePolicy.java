package dev.suture.policy;

import static java.util.Objects.requireNonNullElse;

import dev.suture.ledger.GateTerms;
import dev.suture.plan.Change;
import dev.suture.plan.Reversibility;
import dev.suture.plan.Stage;
import dev.suture.run.Decision;
import dev.suture.run.Gate;
import dev.suture.run.Run;
import dev.suture.text.Text;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Who may approve, and for how long a gate stays open.
 *
 * @param remindEvery zero for no reminders
 * @param groups empty if anyone may decide
 */
public record GatePolicy(
    Duration expiry,
    Duration remindEvery,
    int quorum,
    List<String> groups,
    boolean allowOwnRun,
    boolean verifiedOnly,
    @Nullable Auto auto) {

  static final GatePolicy DEFAULT =
      new GatePolicy(GateTerms.DEFAULT.expiry(), Duration.ZERO, 1, List.of(), true, false, null);

  /** The rule that turned auto-approval on, and the graver classes of change that it named. */
  public record Auto(String rule, List<Reversibility> alsoCovers) {
    boolean covers(Change change) {
      return switch (change.reversibility()) {
        case REVERSIBLE, TEMPORARY -> true;
        case LASTING, IRREVERSIBLE -> alsoCovers.contains(change.reversibility());
      };
    }
  }

  /** A rule about who decides means nothing if anyone can type a name. */
  public boolean needsVerified() {
    return verifiedOnly || quorum > 1 || !groups.isEmpty() || !allowOwnRun;
  }

  public GateTerms termsFor(Run run, Stage stage) {
    String approvedBy = null;
    if (auto != null && run.undoes() == null && stage.changes().stream().allMatch(auto::covers)) {
      approvedBy = auto.rule();
    }
    return new GateTerms(
        expiry, remindEvery.isZero() ? null : remindEvery, quorum, needsVerified(), approvedBy);
  }

  /** Why this person's decision would not count at the run's open gate, if it would not. */
  public Optional<Objection> objection(Run run, Actor actor, Decision.Choice choice) {
    Gate gate = run.gate();
    if (gate == null) {
      return Objection.untimely("run " + run.id() + " is not awaiting approval");
    }
    if (!groups.isEmpty() && Collections.disjoint(groups, actor.groups())) {
      return Objection.forbidden(
          actor.name() + " is in none of the groups that may decide: " + Text.some(groups));
    }
    if (choice == Decision.Choice.REJECT) {
      return Optional.empty();
    }
    if (!allowOwnRun && actor.name().equals(run.trigger().by())) {
      return Objection.forbidden(
          actor.name() + " started this run, and nobody may approve their own run");
    }
    if (gate.approvedBy().contains(actor.name())) {
      return Objection.untimely(
          actor.name() + " has already approved this plan; it needs another person");
    }
    return Optional.empty();
  }

  GatePolicy with(String rule, ApprovalSettings settings) {
    return new GatePolicy(
        requireNonNullElse(settings.expiry(), expiry),
        requireNonNullElse(settings.remindEvery(), remindEvery),
        requireNonNullElse(settings.quorum(), quorum),
        requireNonNullElse(settings.groups(), groups),
        requireNonNullElse(settings.allowOwnRun(), allowOwnRun),
        requireNonNullElse(settings.verifiedOnly(), verifiedOnly),
        autoAfter(rule, settings));
  }

  private @Nullable Auto autoAfter(String rule, ApprovalSettings settings) {
    if (settings.auto() != null) {
      return settings.auto() ? new Auto(rule, settings.autoCovers()) : null;
    }
    // "Two approvers in production" must not be undercut by an auto-approval set further up.
    return settings.demandsPeople() ? null : auto;
  }
}
