package dev.suture.lifecycle;

import static java.util.stream.Collectors.joining;

import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Command;
import dev.suture.plan.Receipt;
import dev.suture.plan.Stage;
import dev.suture.run.Applied;
import dev.suture.run.Event;
import dev.suture.run.State;
import dev.suture.step.CheckResult;
import java.util.Map;
import java.util.TreeMap;

/** Applies and verifies one stage. Anything but success is a {@link Halt}. */
final class StageRunner {
  private final Journal journal;
  private final Inbox inbox;
  private final TargetSteps steps;
  private final Rollback rollback;

  StageRunner(Journal journal, Inbox inbox, TargetSteps steps, Rollback rollback) {
    this.journal = journal;
    this.inbox = inbox;
    this.steps = steps;
    this.rollback = rollback;
  }

  void awaitPreconditions(Stage stage) {
    stage.preconditions().forEach(check -> check(check, State.WAITING));
  }

  /** Returns what the last check saw, as proof. */
  String run(Stage stage) {
    journal.note(
        Event.Type.ADMITTED, null, "Holds the lock, and the approved plan still stands", stage);
    for (Change change : stage.changes()) {
      apply(change);
      change.then().forEach(check -> check(check, State.APPLYING));
    }
    if (!rollback.putBackTemporaryChanges()) {
      throw Halt.failed("A temporary change could not be put back.");
    }
    String proof = "Done: " + stage.summary() + ".";
    for (Check check : stage.checks()) {
      proof = check(check, check.manual() ? State.WAITING : State.VERIFYING);
      if (check.manual()) {
        rollback.manualStepTaken();
      }
    }
    return proof;
  }

  private void apply(Change change) {
    inbox.haltIfInterrupted();
    journal.enter(State.APPLYING, change.summary());
    // From here on the change counts as possibly made, so its undo is registered before it is sent.
    int place = journal.intend(change);
    try {
      inbox.await(journal::stored);
    } catch (Halt halt) {
      journal.update(
          place,
          Event.Type.CHANGE_FAILED,
          new Applied(change, Applied.Status.NOT_WRITTEN, null, "Not sent."));
      throw halt;
    }
    try {
      Receipt receipt = steps.apply(change);
      boolean ours = receipt.effect() == Receipt.Effect.WRITTEN;
      Applied.Status status = ours ? Applied.Status.APPLIED : Applied.Status.FOUND;
      journal.update(
          place, Event.Type.CHANGE_MADE, new Applied(change, status, receipt, receipt.note()));
      if (receipt.effect() == Receipt.Effect.KEPT) {
        throw Halt.keeping(
            change.object() + " could not be removed. " + receipt.note(),
            "Remove it by hand once nothing depends on it.");
      }
    } catch (StepFailed failure) {
      Applied.Status status =
          failure.mayHaveLanded() ? Applied.Status.ATTEMPTED : Applied.Status.NOT_WRITTEN;
      journal.update(
          place, Event.Type.CHANGE_FAILED, new Applied(change, status, null, failure.reason()));
      inbox.haltIfInterrupted();
      throw Halt.failed("The change \"" + change.summary() + "\" failed. " + failure.reason());
    }
  }

  private String check(Check check, State state) {
    journal.enter(state, awaited(check));
    CheckResult result;
    try {
      result = steps.check(check, receiptData());
    } catch (StepFailed failure) {
      inbox.haltIfInterrupted();
      throw failed(check, check.onDeadline(), "could not be made. " + failure.reason());
    }
    if (result.status() == CheckResult.Status.FAILED) {
      throw failed(check, check.onFailure(), "failed. " + result.note());
    }
    if (result.status() == CheckResult.Status.TIMED_OUT) {
      throw failed(check, check.onDeadline(), "ran out of time. " + result.note());
    }
    journal.note(Event.Type.CHECK_PASSED, null, check.summary() + ": " + result.note(), check);
    return result.note();
  }

  private static String awaited(Check check) {
    String text = "Waiting to see: " + check.summary();
    if (!check.manual() || check.commands().isEmpty()) {
      return text;
    }
    return text
        + ". Run: "
        + check.commands().stream().map(Command::toShell).collect(joining(" && "));
  }

  private Halt failed(Check check, Check.Response response, String how) {
    String reason = "The check \"" + check.summary() + "\" " + how;
    journal.note(Event.Type.CHECK_FAILED, null, reason, check);
    return response == Check.Response.KEEP
        ? Halt.keeping(reason, check.advice())
        : Halt.failed(reason, check.advice());
  }

  private Map<String, String> receiptData() {
    Map<String, String> data = new TreeMap<>();
    for (Applied applied : journal.changes()) {
      if (applied.receipt() != null) {
        data.putAll(applied.receipt().data());
      }
    }
    return data;
  }
}
