package dev.suture.lab.ops;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.json.Json;
import dev.suture.lab.testing.TestWorker;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Posts alerts as Alertmanager would. */
final class Webhooks {
  static final String PATH = "/api/v1/alerts";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Webhooks() {}

  /** Suture's own alert for the kapp-controller conflict. */
  static ObjectNode firing(String target, Map<String, String> parameters) {
    ObjectNode alert = Json.object().put("status", "firing");
    ObjectNode labels = alert.putObject("labels");
    labels.put("alertname", "SutureKappControllerConflict").put("suture_target", target);
    parameters.forEach((name, value) -> labels.put("suture_param_" + name, value));
    return alert;
  }

  static ObjectNode resolved(ObjectNode alert) {
    return alert.deepCopy().put("status", "resolved");
  }

  static String body(JsonNode... alerts) {
    return Json.write(Map.of("version", "4", "status", "firing", "alerts", List.of(alerts)));
  }

  /** Posts one alert as {@code alerter}, and returns its line of the reply. */
  static JsonNode post(TestWorker worker, JsonNode alert) {
    return results(postAsync(worker, body(alert)).join()).get(0);
  }

  static CompletableFuture<HttpResponse<String>> postAsync(TestWorker worker, String body) {
    return send(worker, "Bearer " + worker.token("alerter"), body);
  }

  static CompletableFuture<HttpResponse<String>> send(
      TestWorker worker, String authorization, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(worker.url() + PATH))
            .header("Authorization", authorization)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString());
  }

  static List<JsonNode> results(HttpResponse<String> reply) {
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return Json.read(reply.body(), JsonNode.class).path("alerts").valueStream().toList();
  }

  static String disposition(JsonNode result) {
    return result.path("disposition").asText();
  }

  static String run(JsonNode result) {
    return result.path("run").asText();
  }

  /** The runs on a target whose subject starts with this text. */
  static List<JsonNode> runs(TestWorker worker, String target, String subject) {
    String reply =
        worker.http("GET", "/api/v1/runs?limit=500&target=" + target, "viewer", "").body();
    return Json.read(reply, JsonNode.class)
        .valueStream()
        .filter(run -> run.path("subject").asText().startsWith(subject))
        .toList();
  }
}
