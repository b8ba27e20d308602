package dev.suture.lab.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.proxy.Rule;
import dev.suture.lab.servers.AuditLog;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import dev.suture.lab.testing.WorkerSetup;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * What every runbook must show against the lab. The judge is the target and its own record of
 * writes, never Suture's report alone.
 */
@ExtendWith(SharedLab.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RunbookContract {
  /** A second name for the target, whose gates expire at once. */
  private static final String HASTY = "hasty";

  protected Lab lab;
  protected TestWorker worker;

  protected abstract String runbook();

  protected abstract Subject faulty();

  protected abstract Subject healthy();

  /** Has symptoms like the fault's, from another cause. */
  protected abstract Subject lookAlike();

  /** The writes of one successful run, in order, as {@link #watchWrites} names them. */
  protected abstract List<String> writesOfAFix();

  /** Holds a request of a run that is half-way: its second write, or the reply to its only one. */
  protected abstract Rule holdMidway(TestWorker doomed);

  protected String target() {
    return Lab.TARGET;
  }

  protected WorkerSetup setup() {
    return TestWorker.on(lab);
  }

  /** How a run on {@link #lookAlike} ends. */
  protected String lookAlikeOutcome() {
    return "not-affected";
  }

  /** From now on, the writes that really reach the target from this worker. */
  protected Supplier<List<String>> watchWrites(TestWorker writer) {
    long mark = writer.mark();
    return () -> writer.writesSince(mark).stream().map(AuditLog.Write::action).toList();
  }

  /** Approves each gate of the run as it opens, and returns the run once it has finished. */
  protected static JsonNode approveAll(TestWorker on, String run) {
    while (true) {
      JsonNode now =
          on.awaitRun(
              run,
              "a gate or the end",
              seen -> seen.hasNonNull("gate") || seen.hasNonNull("outcome"));
      if (now.hasNonNull("outcome")) {
        return now;
      }
      on.approve(run);
      on.awaitRun(
          run,
          "the gate to close",
          seen -> !seen.at("/gate/digest").equals(now.at("/gate/digest")));
    }
  }

  protected static void assertOutcome(JsonNode run, String outcome) {
    assertThat(run.path("outcome").asText())
        .as("%s %s", run.path("message"), run.path("left"))
        .isEqualTo(outcome);
  }

  protected String start(Subject subject) {
    return worker.run(runbook(), target(), subject.parameters());
  }

  @BeforeAll
  protected void startWorker(Lab shared) {
    lab = shared;
    worker = setup().configure(this::addHastyTarget).start();
  }

  private void addHastyTarget(ObjectNode config) {
    config.withObject("/targets").set(HASTY, config.at("/targets/" + target()).deepCopy());
    ObjectNode rule = config.withArray("/policy/rules").addObject().put("name", HASTY);
    rule.putArray("targets").add(HASTY);
    rule.putObject("approval").put("expiry", "1s");
  }

  /** A run left open by one test would be joined by the next. */
  @AfterEach
  protected void endOpenRuns() {
    worker.proxy().reset();
    for (JsonNode run : worker.cli("runs", "-o", "json").json()) {
      if (!run.hasNonNull("outcome")) {
        worker.cli("cancel", run.path("id").asText());
        worker.awaitState(run.path("id").asText(), "finished");
      }
      Histories.record(worker, run.path("id").asText());
    }
  }

  @AfterAll
  protected void stopWorker() {
    worker.close();
  }

  @Test
  protected void fixesTheFaultOnceAfterApprovalAndLeaksNoSecret() {
    Subject subject = faulty();
    Supplier<List<String>> writes = watchWrites(worker);
    String run = start(subject);
    worker.awaitGate(run);
    assertThat(writes.get()).isEmpty();
    Histories.record(worker, run);

    JsonNode finished = approveAll(worker, run);

    assertOutcome(finished, "fixed");
    subject.assertFixed();
    worker.awaitOutcome(start(subject), "not-affected");
    assertThat(writes.get()).isEqualTo(writesOfAFix());
    assertNoSecretIn(finished);
  }

  protected void assertNoSecretIn(JsonNode run) {
    String history = Histories.decoded(worker, run);
    String audit = worker.cliAs("admin", "audit", "export").succeeded().out();
    String metrics = worker.http("GET", "/metrics", "viewer", null).body();
    // Without its last group, which depends on what follows the marker.
    String encoded =
        Base64.getEncoder().encodeToString(Lab.SECRET_MARKER.substring(0, 15).getBytes(UTF_8));
    assertThat(List.of(history, audit))
        .allSatisfy(text -> assertThat(text).contains(run.path("id").asText()));
    assertThat(List.of(history, audit, metrics))
        .allSatisfy(
            text ->
                assertThat(text)
                    .doesNotContain(Lab.SECRET_MARKER, encoded, worker.identity().token()));
  }

  @Test
  protected void aHealthyTargetGetsNoWrite() {
    assertNoWrite(healthy(), subject -> worker.awaitOutcome(start(subject), "not-affected"));
  }

  @Test
  protected void aLookAlikeGetsNoWrite() {
    assertNoWrite(lookAlike(), subject -> worker.awaitOutcome(start(subject), lookAlikeOutcome()));
  }

  @Test
  protected void rejectionExpiryAndCancellationLeaveNothing() {
    assertNoWrite(
        faulty(),
        subject -> {
          String rejected = start(subject);
          worker.awaitGate(rejected);
          worker.cliAs("approver", "reject", rejected, "--reason", "not tonight").succeeded();
          worker.awaitOutcome(rejected, "rejected");

          String cancelled = start(subject);
          worker.awaitGate(cancelled);
          worker.cli("cancel", cancelled).succeeded();
          worker.awaitOutcome(cancelled, "cancelled");

          worker.awaitOutcome(worker.run(runbook(), HASTY, subject.parameters()), "expired");
        });
  }

  @Test
  protected void driftDuringTheWaitVoidsTheApproval() {
    Subject subject = faulty();
    String run = start(subject);
    worker.awaitGate(run);
    subject.drift();

    assertNoWrite(
        subject,
        drifted -> {
          String approved = worker.approve(run);
          JsonNode again =
              worker.awaitRun(run, "a second gate", now -> now.at("/gate/number").asInt() == 2);
          assertThat(again.at("/plan/digest").asText()).isNotEqualTo(approved);
          assertThat(worker.cliAs("approver", "approve", run, "--plan", approved).exitCode())
              .isNotZero();
        });

    assertOutcome(approveAll(worker, run), "fixed");
    subject.assertFixed();
  }

  @Test
  protected void aWorkerKilledHalfWayIsReplacedAndNothingIsDoneTwice() {
    Subject subject = faulty();
    try (TestWorker doomed = setup().asProcess().start()) {
      Supplier<List<String>> writes = watchWrites(doomed);
      Rule held = holdMidway(doomed);
      String run = doomed.run(runbook(), target(), subject.parameters());
      doomed.approve(run);
      held.awaitHit();

      doomed.kill();
      held.discard();
      doomed.restartInThisJvm();

      assertOutcome(approveAll(doomed, run), "fixed");
      subject.assertFixed();
      assertThat(writes.get()).isEqualTo(writesOfAFix());
    }
  }

  protected void assertNoWrite(Subject subject, Consumer<Subject> runs) {
    Object before = subject.state();
    Supplier<List<String>> writes = watchWrites(worker);

    runs.accept(subject);

    assertThat(writes.get()).isEmpty();
    assertThat(subject.state()).isEqualTo(before);
  }
}
