package dev.suture.lifecycle;

import static org.awaitility.Awaitility.await;

import dev.suture.json.Json;
import dev.suture.ledger.GateTerms;
import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Evidence;
import dev.suture.plan.Plan;
import dev.suture.plan.Reversibility;
import dev.suture.plan.Stage;
import dev.suture.run.Event;
import dev.suture.run.Gate;
import dev.suture.run.Request;
import dev.suture.run.Run;
import dev.suture.run.Trigger;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** The lifecycle on Temporal's time-skipping test server, with a fake ledger and a fake target. */
@Timeout(120)
abstract class LifecycleFixture {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  final FakeLedger ledger = new FakeLedger();
  final FakeSteps target = new FakeSteps();
  TestWorkflowEnvironment temporal;
  WorkflowStub workflow;

  @BeforeEach
  void startWorker() {
    TestEnvironmentOptions.Builder options =
        TestEnvironmentOptions.newBuilder()
            .setWorkflowClientOptions(
                WorkflowClientOptions.newBuilder().setDataConverter(Json.dataConverter()).build());
    SearchKeys.ALL.forEach(
        key -> options.registerSearchAttribute(key.getName(), key.getValueType()));
    temporal = TestWorkflowEnvironment.newInstance(options.build());
    Worker worker =
        temporal.newWorker(
            "test", WorkerOptions.newBuilder().setDefaultDeadlockDetectionTimeout(30_000).build());
    worker.registerWorkflowImplementationTypes(RemediationWorkflow.class);
    worker.registerActivitiesImplementations(ledger, target);
    temporal.start();
  }

  @AfterEach
  void stopWorker() {
    temporal.close();
  }

  static Change change(String name, Reversibility kind, Check... then) {
    boolean stays = kind == Reversibility.LASTING || kind == Reversibility.IRREVERSIBLE;
    return Change.of(
        new FakeSteps.Write(name, kind, stays ? "The effect of " + name + " stays." : null), then);
  }

  static Change reversible(String name) {
    return change(name, Reversibility.REVERSIBLE);
  }

  static Check check(String name) {
    return Check.of(new FakeSteps.Look(name, Check.Response.UNDO, Check.Response.KEEP));
  }

  /** A stage that is verified by the check {@code Look NAME}. */
  static Stage stage(String name, Change... changes) {
    return new Stage(name, "Stage " + name, List.of(), List.of(changes), List.of(check(name)));
  }

  void plan(Stage... stages) {
    target.diagnosis =
        Diagnosis.affected(
            "broken",
            Plan.of(
                "lock", List.of(new Evidence("Seen", "a [link](x)")), List.of(), List.of(stages)));
  }

  void approveAutomatically() {
    ledger.terms = new GateTerms(Duration.ofHours(24), null, 1, false, "a rule");
  }

  void start() {
    start(Request.of("lab", Map.of(), Trigger.user("operator")));
  }

  void start(Request request) {
    workflow =
        temporal
            .getWorkflowClient()
            .newUntypedWorkflowStub(
                "a-runbook", WorkflowOptions.newBuilder().setTaskQueue("test").build());
    workflow.start(request);
  }

  Run awaitRun(Predicate<Run> condition) {
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(10))
        .until(() -> ledger.last != null && condition.test(ledger.last.run()));
    return ledger.last.run();
  }

  Gate awaitGate(int number) {
    return awaitRun(run -> run.gate() != null && run.gate().number() == number).gate();
  }

  void decide(String signal, String person, int gate) {
    workflow.signal(
        signal, Map.of("by", person, "plan", awaitGate(gate).digest(), "reason", "because"));
  }

  /** Skips time until the workflow ends. */
  Run result() {
    return workflow.getResult(Run.class);
  }

  List<String> texts(Event.Type type) {
    return ledger.events.stream().filter(event -> event.type() == type).map(Event::text).toList();
  }
}
