package dev.suture.lab.bench;

import static dev.suture.json.Json.read;
import static dev.suture.lab.worker.WorkerHome.succeeded;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Pace;
import dev.suture.lab.worker.WorkerHome;
import dev.suture.programs.ChildProcess;
import dev.suture.programs.Loopback;
import java.net.HttpURLConnection;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code suture serve}, started by the launcher as a user would, and called over HTTP. */
final class Worker implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofMinutes(4);
  private static final int ALERT_TRIES = 5;

  private final Bench bench;
  private final WorkerHome home;
  private final ObjectNode config;
  private final ChildProcess process;

  private Worker(Bench bench, WorkerHome home, ObjectNode config) {
    this.bench = bench;
    this.home = home;
    this.config = config;
    home.write(config);
    ProcessBuilder serve = bench.shell().suture("serve", "--config", home.configFile().toString());
    process =
        ChildProcess.start("The worker", serve, home.log())
            .awaitReady(() -> Loopback.answers(home.port(), "/readyz"), START_LIMIT);
  }

  /** With the default policy, under which every run waits for a person. */
  static Worker gated(Bench bench, Measure measure) {
    return start(bench, measure, Json.object());
  }

  /** Approves by itself, and lets Harbor be fixed again and again. */
  static Worker automatic(Bench bench, Measure measure) {
    String policy =
        """
        approval: {auto: true, autoCovers: [lasting]}
        rules:
          - name: repeated
            runbooks: [harbor-tls-label]
            restraint: {cooldown: 0s, maxAttempts: 1000}
        """;
    return start(bench, measure, Json.yaml(policy));
  }

  private static Worker start(Bench bench, Measure measure, ObjectNode policy) {
    Lab lab = bench.lab();
    WorkerHome home = WorkerHome.create(lab.folder().resolve(measure.label()));
    ObjectNode config = home.defaultConfig(lab, lab.cluster().workerKubeconfig());
    config.withObject("/temporal").put("taskQueue", measure.label());
    config.set("policy", policy);
    return new Worker(bench, home, config);
  }

  /** One more process, with the same store and task queue. */
  Worker startSibling() {
    Path file = home.configFile().resolveSibling("sibling.yaml");
    return new Worker(bench, new WorkerHome(file, Loopback.freePort()), config);
  }

  ChildProcess process() {
    return process;
  }

  /** Points a client command at this worker. */
  ProcessBuilder serving(ProcessBuilder command) {
    command.environment().put("SUTURE_URL", home.url());
    command.environment().put("SUTURE_TOKEN", home.token("viewer"));
    return command;
  }

  /**
   * Returns the runs that the alerts started or joined. Like Alertmanager, it sends the webhook
   * again after a 503. A copy that comes after its run has ended meets the cooldown, and has none.
   */
  List<String> alert(String webhook) {
    HttpResponse<String> reply;
    int tries = 0;
    do {
      reply = home.http("POST", "/api/v1/alerts", "alerter", webhook);
      tries++;
    } while (reply.statusCode() == HttpURLConnection.HTTP_UNAVAILABLE && tries < ALERT_TRIES);
    List<String> runs = new ArrayList<>();
    for (JsonNode alert : tree(succeeded(reply)).path("alerts")) {
      if (!alert.path("disposition").asText().equals("suppressed")) {
        Bench.require(alert.hasNonNull("run"), "an alert got no run: " + alert);
        runs.add(alert.path("run").asText());
      }
    }
    return runs;
  }

  JsonNode get(String path) {
    return tree(call("GET", path, "viewer", ""));
  }

  /** Returns once the run has counted the approval. */
  void approve(String run, String digest) {
    String decision = Json.object().put("plan", digest).toString();
    JsonNode reply = tree(call("POST", "/runs/" + run + "/approve", "approver", decision));
    Bench.require(reply.path("counted").asBoolean(), reply.path("message").asText());
  }

  /** Returns the run once it is in the state, and fails if it finishes instead. */
  JsonNode await(String id, String state, Duration pause) {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(15));
    while (true) {
      JsonNode run = get("/runs/" + id);
      if (run.path("state").asText().equals(state)) {
        return run;
      }
      Bench.require(
          !run.hasNonNull("outcome") && Instant.now().isBefore(deadline),
          "run %s never was %s: %s".formatted(id, state, run.path("message").asText()));
      Pace.DEMO.sleep(pause);
    }
  }

  void awaitFixed(String id, Duration pause) {
    JsonNode run = await(id, "finished", pause);
    Bench.require(
        run.path("outcome").asText().equals("fixed"),
        "run %s ended %s: %s".formatted(id, run.path("outcome"), run.path("message").asText()));
  }

  /** How many stored runs match a query such as {@code &state=finished}, which may be empty. */
  int count(String filter) {
    int count = 0;
    Optional<String> page = Optional.of("");
    while (page.isPresent()) {
      HttpResponse<String> reply =
          call("GET", "/runs?limit=50" + filter + page.get(), "viewer", "");
      count += tree(reply).size();
      page = reply.headers().firstValue("Next-Page").map(next -> "&after=" + next);
    }
    return count;
  }

  private HttpResponse<String> call(String method, String path, String user, String body) {
    return succeeded(home.http(method, "/api/v1" + path, user, body));
  }

  private static JsonNode tree(HttpResponse<String> reply) {
    return read(reply.body(), JsonNode.class);
  }

  @Override
  public void close() {
    process.close();
  }
}
