package dev.suture.lab.overlay;

import static dev.suture.lab.overlay.KappControllerConflictIT.RUNBOOK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.contract.Histories;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A person with nothing but Temporal's own tools. The CLI makes the same calls as its UI. */
@ExtendWith(SharedLab.class)
class TemporalCliIT {
  private static final Pattern SIGNAL = Pattern.compile("(?s)```json\n(.*)\n```");

  @TempDir Path folder;
  private TestWorker worker;

  @BeforeEach
  void startWorker(Lab lab) {
    worker = TestWorker.on(lab).start();
  }

  @AfterEach
  void stopWorker() {
    worker.close();
  }

  private String workflow(String... arguments) {
    return Tools.temporal(
        folder,
        worker,
        Stream.concat(Stream.of("workflow"), Stream.of(arguments)).toArray(String[]::new));
  }

  private void start(String id, String input) {
    workflow(
        "start",
        "--workflow-id",
        id,
        "--type",
        RUNBOOK,
        "--task-queue",
        worker.taskQueue(),
        "--input",
        input);
  }

  private String awaitDetails(String id, String text) {
    return await()
        .pollInterval(Duration.ofMillis(500))
        .until(
            () ->
                Json.yaml(workflow("metadata", "--workflow-id", id, "-o", "json"))
                    .at("/queryResult/0/currentDetails")
                    .asText(),
            details -> details.contains(text));
  }

  @Test
  void startsReadsApprovesAndFindsARun() {
    PackageSubject subject = KappControllerConflictIT.plant();
    start("typo", "{\"target\": \"lba\"}");
    start(
        "by-hand",
        dev.suture.json.Json.write(Map.of("target", "lab", "parameters", subject.parameters())));

    String details = awaitDetails("by-hand", "awaiting-approval");
    assertThat(details).contains("field is immutable", "```diff", "fallback-on-replace");
    Matcher signal = SIGNAL.matcher(details);
    assertThat(signal.find()).isTrue();

    workflow(
        "signal",
        "--workflow-id",
        "by-hand",
        "--name",
        "approve",
        "--input",
        "{\"by\": \"ana\", \"plan\": \"abc\"}");
    assertThat(awaitDetails("by-hand", "did not count")).contains("it is for plan abc");
    workflow(
        "signal",
        "--workflow-id",
        "by-hand",
        "--name",
        "approve",
        "--input",
        signal.group(1).replace("YOUR NAME", "ana"));

    JsonNode run =
        Json.yaml(workflow("result", "--workflow-id", "by-hand", "-o", "json")).path("result");
    assertThat(run.path("outcome").asText()).isEqualTo("fixed");
    assertThat(run.at("/decisions/0").toString()).contains("\"ana\"", "claimed");
    subject.assertFixed();
    assertThat(Histories.of(worker, run).getEvents())
        .filteredOn(event -> event.hasActivityTaskScheduledEventAttributes())
        .allMatch(event -> event.getUserMetadata().hasSummary())
        .extracting(
            event -> event.getActivityTaskScheduledEventAttributes().getActivityType().getName())
        .containsExactly(
            "Inspect",
            "Inspect",
            "CreateSecret",
            "AnnotatePackageInstall",
            "AwaitReconcile",
            "AwaitControlPlaneNode");

    String query =
        "SutureRunbook='%s' AND SutureTarget='lab' AND SutureState='finished' AND SutureOutcome='fixed'"
            .formatted(RUNBOOK);
    await()
        .untilAsserted(
            () ->
                assertThat(workflow("list", "--query", query))
                    .contains("by-hand")
                    .doesNotContain("typo"));
    assertThat(workflow("result", "--workflow-id", "typo"))
        .contains("refused", "did you mean 'lab'");
  }
}
