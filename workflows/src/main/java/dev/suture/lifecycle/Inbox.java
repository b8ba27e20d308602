package dev.suture.lifecycle;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.suture.json.Json;
import dev.suture.run.Decision;
import dev.suture.run.Event;
import dev.suture.run.Outcome;
import dev.suture.run.State;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What people have sent to the run, and the waits that a cancel can end. */
final class Inbox implements RunSignals {
  private final Journal journal;
  private final Deque<Signal> signals = new ArrayDeque<>();

  /**
   * Verified decisions for a gate that is yet to open. A gate reaches the store before Temporal has
   * the workflow task that opened it. If the worker dies in between, a person can decide on a gate
   * that the retried task opens again only after it has been handed their signal.
   */
  private final List<Signal> ahead = new ArrayList<>();

  private @Nullable String cancelled;
  private boolean recheckWanted;
  private int latestGate;
  private boolean gateOpen;
  private boolean moreGatesPossible = true;

  Inbox(Journal journal, Promise<String> temporalCancellation) {
    this.journal = journal;
    temporalCancellation.thenApply(unused -> requestCancel(null, "Cancelled in Temporal."));
  }

  @Override
  public void approve(@Nullable JsonNode payload) {
    receive(Decision.Choice.APPROVE, payload);
  }

  @Override
  public void reject(@Nullable JsonNode payload) {
    receive(Decision.Choice.REJECT, payload);
  }

  @Override
  public void cancel(@Nullable JsonNode payload) {
    JsonNode input = requireNonNullElse(payload, NullNode.getInstance());
    String by = Signal.by(input);
    String reason = Signal.reason(input);
    String text =
        "Cancelled" + (by.isEmpty() ? "" : " by " + by) + (reason.isEmpty() ? "." : ": " + reason);
    requestCancel(by.isEmpty() ? null : by, text);
  }

  @Override
  public void recheck(@Nullable JsonNode payload) {
    recheckWanted = true;
  }

  private void receive(Decision.Choice choice, @Nullable JsonNode payload) {
    route(new Signal(choice, requireNonNullElse(payload, NullNode.getInstance())));
  }

  private void route(Signal signal) {
    if (moreGatesPossible && signal.isVerifiedForGateAfter(latestGate)) {
      ahead.add(signal);
    } else if (gateOpen) {
      signals.add(signal);
    } else if (latestGate == 0) {
      ignore(signal, "it came early, before a gate was open");
    } else {
      ignore(signal, "it came late, after the gate had closed");
    }
  }

  private boolean requestCancel(@Nullable String by, String text) {
    if (cancelled != null || journal.run().state() == State.FINISHED) {
      return false;
    }
    cancelled = text;
    journal.note(Event.Type.CANCEL_REQUESTED, by, text, Json.object());
    journal.publish();
    return true;
  }

  void ignore(Signal signal, String why) {
    journal.ignored(signal.sender(), signal.didNotCount(why));
  }

  void openGate(int number) {
    latestGate = number;
    gateOpen = true;
    List<Signal> held = List.copyOf(ahead);
    ahead.clear();
    held.forEach(this::route);
  }

  /** No gate will open any more, so nothing is held for one. */
  void noMoreGates() {
    moreGatesPossible = false;
    ahead.forEach(signal -> ignore(signal, "the run ended without opening its gate"));
    ahead.clear();
  }

  void closeGate() {
    gateOpen = false;
    while (!signals.isEmpty()) {
      route(signals.remove());
    }
  }

  boolean hasSignal() {
    return !signals.isEmpty();
  }

  Signal nextSignal() {
    return signals.remove();
  }

  boolean recheckWanted() {
    return recheckWanted;
  }

  /** Any reading of the target answers the requests made before it began. */
  void clearRecheck() {
    recheckWanted = false;
  }

  boolean interrupted() {
    return cancelled != null || journal.superseded();
  }

  /** Throws a {@link Halt} if the run has been cancelled, or closed from outside. */
  void haltIfInterrupted() {
    if (journal.superseded()) {
      throw Halt.stopped(
          Outcome.CANCELLED, "This workflow was reset, and its run is closed. Start a new run.");
    }
    if (cancelled != null) {
      throw Halt.stopped(Outcome.CANCELLED, cancelled);
    }
  }

  /** Publishes the run and waits. A cancel ends the wait with a {@link Halt}. */
  void await(BooleanSupplier condition) {
    journal.publish();
    Workflow.await(() -> condition.getAsBoolean() || interrupted());
    haltIfInterrupted();
  }

  /** Waits for work that is safe to abandon, as a cancel then does. */
  <T> T await(Pending<T> work) {
    try (work) {
      await(work::done);
      return work.promise().get();
    }
  }
}
