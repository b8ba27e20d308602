package dev.suture.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.json.Json;
import dev.suture.ledger.Entry;
import dev.suture.plan.Assurance;
import dev.suture.plan.Change;
import dev.suture.plan.Edit;
import dev.suture.plan.Evidence;
import dev.suture.plan.Plan;
import dev.suture.plan.Reversibility;
import dev.suture.plan.Stage;
import dev.suture.run.Event;
import dev.suture.run.Gate;
import dev.suture.run.Request;
import dev.suture.run.Run;
import dev.suture.run.Trigger;
import dev.suture.store.RunScript;
import dev.suture.store.Store;
import dev.suture.store.TestClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Stored runs for the pages and notifications to show. */
public final class SampleRuns {
  public static final String DIGEST = "0123456789abcdef0123456789abcdef";

  private SampleRuns() {}

  public static RunScript on(String target, String cluster) {
    Request request = Request.of(target, Map.of("cluster", cluster), Trigger.user("ana"));
    return RunScript.of(RunScript.RUNBOOK, request, TestClock.START);
  }

  /** A run at its gate, with this text wherever an alert or a target can put some. */
  public static Run atGate(Store store, String target, String text, Reversibility reversibility) {
    Change change =
        new Change(
            "SetImage",
            "Set " + text,
            reversibility,
            "Deployment " + text,
            List.of(new Edit("image", "old " + text, "new " + text)),
            null,
            List.of(),
            List.of(),
            Duration.ofMinutes(1),
            Json.object(),
            List.of(),
            Assurance.DRY_RUN_PASSED,
            null);
    Stage stage = new Stage("fix", "Fix " + text, List.of(), List.of(change), List.of());
    Plan plan =
        Plan.of(
            "lock", List.of(new Evidence("Error", text)), List.of("Mind " + text), List.of(stage));
    Gate gate =
        new Gate(
            1,
            DIGEST,
            stage,
            TestClock.START,
            TestClock.START.plusSeconds(3600),
            1,
            false,
            List.of());
    Entry entry = on(target, text).note(Event.Type.GATE_OPENED, null, text, gate).entry();
    ObjectNode json = Json.MAPPER.valueToTree(entry.run());
    json.put("state", "awaiting-approval").put("message", text);
    json.set("plan", Json.tree(plan.withDigest(DIGEST)));
    json.set("gate", Json.tree(gate));
    Run run = Json.convert(json, Run.class);
    Entry atGate = new Entry(run.executionId(), 0, run, entry.events(), Entry.Holding.NOTHING);
    assertThat(store.journal().record(atGate)).isTrue();
    return run;
  }
}
