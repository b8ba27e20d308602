package dev.suture.lab.ops;

import static dev.suture.lab.ops.Webhooks.body;
import static dev.suture.lab.ops.Webhooks.results;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import dev.suture.programs.EmbeddedTemporal;
import dev.suture.programs.Loopback;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Has a Temporal server of its own, to stop and to flood. The target is on a site with no worker,
 * so runs stay open without 200 clusters being planted.
 */
@ExtendWith(SharedLab.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class IntakeUnderStrainIT {
  private static final int CLUSTERS = 200;
  private static final int COPIES = 5;
  private static final int PORT = Loopback.freePort();

  private static Path temporalFolder;
  private static EmbeddedTemporal temporal;
  private static TestWorker worker;

  @BeforeAll
  static void start(Lab lab) {
    temporalFolder = lab.folder().resolve(SharedLab.unique("temporal"));
    temporal = lab.own(EmbeddedTemporal.start(temporalFolder, PORT, 0));
    worker = TestWorker.on(lab).configure(IntakeUnderStrainIT::configure).start();
  }

  private static void configure(ObjectNode config) {
    config.withObject("/temporal").put("address", temporal.address()).put("namespace", "default");
    config.withObject("/targets/lab").put("site", "unstaffed");
    config.withObject("/policy/limits").put("siteWorker", "1h");
  }

  @AfterAll
  static void stop() {
    worker.close();
    temporal.close();
  }

  @Test
  @Order(1)
  void asksForARetryWhileTemporalIsDown(Lab lab) {
    String alert = alert("outage", "web");
    temporal.close();

    HttpResponse<String> refused = Webhooks.postAsync(worker, alert).join();
    temporal = lab.own(EmbeddedTemporal.start(temporalFolder, PORT, 0));

    assertThat(refused.statusCode()).isEqualTo(503);
    assertThat(refused.body()).contains("\"unavailable\"", "Temporal");
    HttpResponse<String> retried =
        await().until(() -> Webhooks.postAsync(worker, alert).join(), r -> r.statusCode() != 503);
    assertThat(Webhooks.disposition(results(retried).get(0))).isEqualTo("started");
  }

  @Test
  @Order(2)
  void aStormLosesNoAlertAndMakesOneRunForEachCluster() {
    List<CompletableFuture<HttpResponse<String>>> sent =
        IntStream.range(0, CLUSTERS * COPIES)
            .mapToObj(n -> deliver(alert("storm", "c" + n % CLUSTERS)))
            .toList();
    List<JsonNode> replies = sent.stream().map(reply -> results(reply.join()).get(0)).toList();

    assertThat(replies).extracting(Webhooks::disposition).containsOnly("started", "joined");
    Set<String> promised = replies.stream().map(Webhooks::run).collect(toSet());
    assertThat(promised).hasSize(CLUSTERS);
    assertThat(Webhooks.runs(worker, Lab.TARGET, "storm/"))
        .extracting(run -> run.path("id").asText())
        .containsExactlyInAnyOrderElementsOf(promised);
    assertTemporalHasOneWorkflowEach();
  }

  /** Tries again after a 503, as Alertmanager does. A slow machine may cause some. */
  private static CompletableFuture<HttpResponse<String>> deliver(String body) {
    return Webhooks.postAsync(worker, body)
        .thenCompose(reply -> reply.statusCode() == 503 ? deliver(body) : completedFuture(reply));
  }

  private static void assertTemporalHasOneWorkflowEach() {
    WorkflowServiceStubs service =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder().setTarget(temporal.address()).build());
    try {
      WorkflowClient client = WorkflowClient.newInstance(service);
      String query = "WorkflowId STARTS_WITH 'kapp-controller-conflict/lab/storm/'";
      await().until(() -> client.countWorkflows(query).getCount(), count -> count == CLUSTERS);
    } finally {
      service.shutdownNow();
    }
  }

  private static String alert(String namespace, String cluster) {
    return body(Webhooks.firing(Lab.TARGET, Map.of("namespace", namespace, "cluster", cluster)));
  }
}
