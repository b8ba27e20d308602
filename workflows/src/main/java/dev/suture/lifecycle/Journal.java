package dev.suture.lifecycle;

import dev.suture.json.Json;
import dev.suture.ledger.Entry;
import dev.suture.ledger.Opened;
import dev.suture.plan.Change;
import dev.suture.plan.Plan;
import dev.suture.run.Applied;
import dev.suture.run.Decision;
import dev.suture.run.Event;
import dev.suture.run.Gate;
import dev.suture.run.Run;
import dev.suture.run.State;
import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The run's state and its events. They are written to the store in the background, in order, so
 * that only a step which calls {@link #stored()} can be held up by a store outage.
 */
final class Journal {
  private final Run start;
  private final List<Event> unstored = new ArrayList<>();
  private final List<Decision> decisions = new ArrayList<>();
  private final List<Applied> changes = new ArrayList<>();
  private final Map<State, Long> millisIn = new EnumMap<>(State.class);
  private final Showcase showcase = new Showcase();

  private State state = State.DIAGNOSING;
  private Instant stateSince;
  private String message;
  private @Nullable Plan plan;
  private @Nullable Gate gate;
  private @Nullable Ending ending;
  private @Nullable String followOn;
  private Entry.Holding holding = Entry.Holding.NOTHING;
  private int events;

  private boolean dirty;
  private boolean writing;
  private boolean superseded;

  Journal(Opened opened) {
    start = opened.run();
    stateSince = start.startedAt();
    message = start.message();
    note(Event.Type.STARTED, start.trigger().by(), start.trigger().describe(), opened.request());
  }

  Run run() {
    return new Run(
        start.id(),
        start.workflowId(),
        start.executionId(),
        start.runbook(),
        start.target(),
        start.subject(),
        start.parameters(),
        start.trigger(),
        state,
        ending == null ? null : ending.outcome(),
        message,
        plan,
        gate,
        List.copyOf(decisions),
        List.copyOf(changes),
        ending == null ? List.of() : ending.left(),
        start.undoes(),
        followOn,
        start.startedAt(),
        ending == null ? null : stateSince,
        new EnumMap<>(millisIn));
  }

  void enter(State next, String doing) {
    Instant now = Timeline.now();
    if (next != state) {
      millisIn.merge(state, Math.max(0, Duration.between(stateSince, now).toMillis()), Long::sum);
      state = next;
      stateSince = now;
    }
    message = doing;
    dirty = true;
  }

  /** Enters {@code waiting}, with one event however often the same reason comes up in a row. */
  void waiting(String reason) {
    if (state != State.WAITING || !message.equals(reason)) {
      enter(State.WAITING, reason);
      note(Event.Type.WAITING, reason);
    }
  }

  void note(Event.Type type, String text) {
    note(type, null, text, Json.object());
  }

  void note(Event.Type type, @Nullable String by, String text, Object data) {
    events++;
    unstored.add(new Event(events, Timeline.now(), type, by, text, Json.tree(data)));
    dirty = true;
  }

  void show(Plan current) {
    plan = current;
    dirty = true;
  }

  void gate(@Nullable Gate open) {
    gate = open;
    dirty = true;
  }

  void decided(Decision decision) {
    decisions.add(decision);
    String verb = decision.choice() == Decision.Choice.APPROVE ? "Approved" : "Rejected";
    String text = "%s by %s (%s)".formatted(verb, decision.by(), decision.proof().label());
    String because = decision.reason().isEmpty() ? "" : ": " + decision.reason();
    note(Event.Type.DECIDED, decision.by(), text + because, decision);
  }

  void ignored(@Nullable String by, String why) {
    if (showcase.ignored(why)) {
      note(Event.Type.SIGNAL_IGNORED, by, why, Json.object());
    }
    publish();
  }

  List<Applied> changes() {
    return List.copyOf(changes);
  }

  /** Notes a change that is about to be sent, and returns its place among the run's changes. */
  int intend(Change change) {
    Applied applied = new Applied(change, Applied.Status.ATTEMPTED, null, "");
    changes.add(applied);
    note(Event.Type.CHANGE_INTENDED, null, change.summary(), applied);
    return changes.size() - 1;
  }

  void update(int place, Event.Type type, Applied applied) {
    changes.set(place, applied);
    String detail = applied.note().isEmpty() ? "" : ": " + applied.note();
    note(type, null, applied.change().summary() + detail, applied);
  }

  void followedOn(String runId, String what) {
    followOn = runId;
    note(Event.Type.FOLLOWED_ON, "Followed on with " + what + " as run " + runId);
  }

  /** Must be stored before admission is asked for, or an older entry could give the lock back. */
  void claim() {
    holding = Entry.Holding.LOCK_AND_SLOT;
  }

  /** Gives up the slot, and the lock too unless there are changes that may need undoing. */
  void release() {
    boolean wrote = changes.stream().anyMatch(Applied::outstanding);
    holding = wrote ? Entry.Holding.LOCK : Entry.Holding.NOTHING;
    dirty = true;
  }

  Run finish(Ending how) {
    ending = how;
    gate = null;
    holding = Entry.Holding.NOTHING;
    enter(State.FINISHED, how.message());
    note(Event.Type.FINISHED, null, how.outcome().label() + ": " + how.message(), how);
    publish();
    Workflow.await(this::stored);
    return run();
  }

  /** Shows the run in Temporal and starts storing it. Called whenever the run is about to wait. */
  void publish() {
    showcase.show(run());
    store();
  }

  /** Whether all that was published is in the store, or never will be. */
  boolean stored() {
    return superseded || (!dirty && !writing);
  }

  /** Whether the run's record was closed from outside, so that this workflow must touch nothing. */
  boolean superseded() {
    return superseded;
  }

  private void store() {
    if (!dirty || writing || superseded) {
      return;
    }
    dirty = false;
    writing = true;
    WorkflowInfo info = Workflow.getInfo();
    Entry entry =
        new Entry(info.getRunId(), info.getHistoryLength(), run(), List.copyOf(unstored), holding);
    unstored.clear();
    write(entry).thenApply(this::afterStoring);
  }

  /** Not even a failure that Temporal will not retry may lose an entry or end the run. */
  private static Promise<Boolean> write(Entry entry) {
    Promise<Boolean> attempt =
        Async.function(Ledger.local("Store the audit record")::record, entry);
    return attempt
        .handle((accepted, failure) -> failure == null ? attempt : writeLater(entry))
        .thenCompose(result -> result);
  }

  private static Promise<Boolean> writeLater(Entry entry) {
    return Workflow.newTimer(Duration.ofMinutes(1)).thenCompose(unused -> write(entry));
  }

  private boolean afterStoring(boolean accepted) {
    writing = false;
    superseded = !accepted;
    store();
    return accepted;
  }
}
