package dev.suture.lab.ops;

import static dev.suture.lab.ops.Webhooks.body;
import static dev.suture.lab.ops.Webhooks.disposition;
import static dev.suture.lab.ops.Webhooks.firing;
import static dev.suture.lab.ops.Webhooks.post;
import static dev.suture.lab.ops.Webhooks.resolved;
import static dev.suture.lab.ops.Webhooks.results;
import static dev.suture.lab.ops.Webhooks.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.proxy.Request;
import dev.suture.lab.proxy.Rule;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedLab.class)
class IntakeIT {
  private static final String CONFIG =
      """
      routes:
        - matchers: ['alertname="UpgradeStuck"', 'team=~"web|db"']
          runbook: kapp-controller-conflict
          target: lab
          parameters: {namespace: "${ns}", cluster: "${team}"}
        - {matchers: [alertname=Watchdog], ignore: true}
      limited: [{role: alerter, targets: [lab]}]
      """;

  private static TestWorker worker;

  private final String namespace = SharedLab.unique("intake");

  @BeforeAll
  static void start(Lab lab) {
    worker = TestWorker.on(lab).configure(IntakeIT::configure).start();
  }

  private static void configure(ObjectNode config) {
    ObjectNode extra = Json.yaml(CONFIG);
    config.set("routes", extra.get("routes"));
    config.withObject("/users/alerter").set("roles", extra.get("limited"));
    config.withObject("/targets").set("other", config.at("/targets/lab"));
    config.withObject("/policy/restraint").put("cooldown", "1h");
  }

  @AfterAll
  static void stop() {
    worker.close();
  }

  @Test
  void duplicatesAtTwoWorkersMakeOneRunAndARejectedPlanDoesNotComeBack(Lab lab) {
    ObjectNode alert = alertFor(GuestCluster.plant(lab.cluster(), namespace, "web"));
    List<JsonNode> replies;
    try (TestWorker second = worker.sibling()) {
      List<CompletableFuture<HttpResponse<String>>> sent =
          IntStream.range(0, 20)
              .mapToObj(n -> Webhooks.postAsync(n % 2 == 0 ? worker : second, body(alert)))
              .toList();
      replies = sent.stream().map(reply -> results(reply.join()).get(0)).toList();
    }
    String run = run(replies.get(0));
    assertThat(replies).extracting(Webhooks::run).containsOnly(run);
    assertThat(replies).extracting(Webhooks::disposition).containsOnlyOnce("started");

    assertThat(worker.awaitGate(run).at("/trigger/by").asText()).isEqualTo("alerter");
    assertThat(run(post(worker, alert))).isEqualTo(run);

    worker.cliAs("approver", "reject", run, "--reason", "not today");
    worker.awaitOutcome(run, "rejected");
    JsonNode repeat = post(worker, alert);
    assertThat(disposition(repeat)).isEqualTo("suppressed");
    assertThat(repeat.path("reason").asText()).contains("cooldown", run);
    assertThat(Webhooks.runs(worker, Lab.TARGET, namespace + "/")).hasSize(1);
  }

  @Test
  void aResolvedAlertMakesAWaitingRunLookAgain(Lab lab) {
    GuestCluster guest = GuestCluster.plant(lab.cluster(), namespace, "web");
    ObjectNode alert = alertFor(guest);
    String run = run(post(worker, alert));
    worker.awaitGate(run);
    long mark = worker.mark();

    guest.remove();
    GuestCluster.plant(lab.cluster(), namespace, "web", GuestCluster.Variant.HEALTHY);
    assertThat(worker.show(run).path("state").asText()).isEqualTo("awaiting-approval");

    assertThat(disposition(post(worker, resolved(alert)))).isEqualTo("rechecked");
    worker.awaitOutcome(run, "not-affected");
    assertThat(worker.writesSince(mark)).isEmpty();
    assertThat(disposition(post(worker, resolved(alert)))).isEqualTo("resolved");
  }

  @Test
  void aResolvedAlertIsNotBelievedAndNeverInterruptsAChange(Lab lab) {
    GuestCluster guest = GuestCluster.plant(lab.cluster(), namespace, "web");
    ObjectNode alert = alertFor(guest);
    String run = run(post(worker, alert));
    worker.awaitGate(run);
    post(worker, resolved(alert));

    Rule held = worker.proxy().hold(Request.write("PATCH", namespace + "/packageinstalls"), 1);
    worker.approve(run);
    held.awaitHit();
    assertThat(disposition(post(worker, resolved(alert)))).isEqualTo("resolved");
    held.release();

    worker.awaitOutcome(run, "fixed");
    assertThat(guest.isNewNodeRunning()).isTrue();
  }

  @Test
  void eachAlertOfAGroupGetsItsOwnAnswer(Lab lab) {
    GuestCluster.plant(lab.cluster(), namespace, "db");
    String group =
        body(
            Json.yaml("labels: {alertname: DiskFull, disk: sda}"),
            Json.yaml("labels: {alertname: Watchdog}"),
            Json.yaml("labels: {alertname: UpgradeStuck, team: db, ns: 'a/../b'}"),
            firing("other", Map.of("namespace", namespace, "cluster", "db")),
            Json.yaml("labels: {alertname: UpgradeStuck, team: db, ns: %s}".formatted(namespace)));
    String login = "alerter:" + worker.token("alerter");
    String basic = "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));

    List<JsonNode> results = results(Webhooks.send(worker, basic, group).join());

    assertThat(results)
        .extracting(Webhooks::disposition)
        .containsExactly("unroutable", "ignored", "unroutable", "forbidden", "started");
    assertThat(worker.awaitGate(run(results.get(4))).path("subject").asText())
        .isEqualTo(namespace + "/db");
    assertThat(Webhooks.runs(worker, "other", "")).isEmpty();
    assertThat(get(Webhooks.PATH + "/unroutable", "viewer").body())
        .contains("\"disk\":\"sda\"", "no route matches", "'a/../b' is not a valid namespace")
        .doesNotContain("Watchdog");
    assertThat(get("/metrics", "viewer").body())
        .contains("suture_alerts_total{disposition=\"unroutable\"} 2.0");
  }

  @Test
  void theStockAlertOnThePinnipedJobStartsItsRunbook() {
    JsonNode result =
        post(
            worker,
            Json.yaml(
                """
                labels: {alertname: KubeJobFailed, cluster: lab, condition: "true",
                         namespace: pinniped-supervisor, job_name: pinniped-post-deploy-job}
                """));

    assertThat(worker.show(run(result)).path("runbook").asText()).isEqualTo("pinniped-job");
  }

  @Test
  void theWebhookNeedsItsRoleWhichCanDoNothingElse() {
    assertThat(Webhooks.send(worker, "Bearer wrong", body()).join().statusCode()).isEqualTo(401);
    assertThat(worker.http("POST", Webhooks.PATH, "viewer", body()).statusCode()).isEqualTo(403);
    assertThat(get(Webhooks.PATH + "/unroutable", "alerter").statusCode()).isEqualTo(403);
    assertThat(get("/api/v1/runs", "alerter").statusCode()).isEqualTo(403);
  }

  @Test
  void badJsonIsNamed() {
    HttpResponse<String> reply = Webhooks.postAsync(worker, "{\"alerts\":\n[,]}").join();

    assertThat(reply.statusCode()).isEqualTo(400);
    assertThat(reply.body()).contains("not valid JSON at line 2");
  }

  @Test
  void takesTenMegabytesAndRefusesAHugeBodyUnread() throws IOException {
    ObjectNode large = Json.yaml("labels: {alertname: Watchdog}");
    large.putObject("annotations").put("description", "x".repeat(10 * 1024 * 1024));
    assertThat(disposition(post(worker, large))).isEqualTo("ignored");

    URI url = URI.create(worker.url());
    String start =
        "POST %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n{"
            .formatted(Webhooks.PATH, url.getAuthority(), worker.token("alerter"), 17 << 20);
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      socket.getOutputStream().write(start.getBytes(UTF_8));
      BufferedReader reply =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      assertThat(reply.readLine()).startsWith("HTTP/1.1 413");
    }
  }

  private static ObjectNode alertFor(GuestCluster guest) {
    return firing(Lab.TARGET, guest.parameters());
  }

  private static HttpResponse<String> get(String path, String user) {
    return worker.http("GET", path, user, "");
  }
}
