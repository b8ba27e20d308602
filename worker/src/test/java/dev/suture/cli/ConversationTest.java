package dev.suture.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.suture.json.Json;
import dev.suture.plan.Stage;
import dev.suture.programs.Loopback;
import dev.suture.run.Gate;
import dev.suture.run.Request;
import dev.suture.run.Run;
import dev.suture.run.Trigger;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the commands make of answers that a real server gives only after long or rare runs. */
class ConversationTest {
  private final Map<String, String> answers = new ConcurrentHashMap<>();
  private final List<String> posted = new CopyOnWriteArrayList<>();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
    server.createContext("/api/v1/runs/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void waitFollowsTheChainAndExitsWithItsWorstOutcome() {
    answers.put("a", run("a").put("outcome", "fixed").put("followOn", "b").toString());
    answers.put("b", run("b").put("outcome", "not-affected").put("followOn", "c").toString());
    answers.put("c", run("c").put("outcome", "rolled-back").toString());

    assertThat(suture("", "wait", "a")).isEqualTo(5);
    assertThat(out.toString(UTF_8)).containsSubsequence("Run a:", "Run b:", "Run c:");

    assertThat(suture("", "wait", "a", "-o", "json")).isEqualTo(5);
    assertThat(Json.read(out.toString(UTF_8), Run.class).id()).isEqualTo("c");
  }

  @Test
  void approveSendsTheDigestThatItShowedAndOnlyAfterAYes() {
    Stage stage = new Stage("fix", "Fix it", List.of(), List.of(), List.of());
    Gate gate = new Gate(1, "d1gest", stage, Instant.EPOCH, Instant.EPOCH, 1, false, List.of());
    answers.put("a", run("a").set("gate", Json.tree(gate)).toString());
    answers.put("a/approve", "{\"counted\": true, \"message\": \"Counted\"}");

    assertThat(suture("\n", "approve", "a")).isEqualTo(1);
    assertThat(suture("yesterday\n", "approve", "a")).isEqualTo(1);
    assertThat(posted).isEmpty();

    assertThat(suture("Y\r\n", "approve", "a")).isZero();
    assertThat(posted).singleElement().asString().contains("\"plan\":\"d1gest\"");
  }

  @Test
  void aDecisionThatDidNotCountIsAnError() {
    answers.put("a/approve", "{\"counted\": false, \"message\": \"The gate closed first\"}");

    assertThat(suture("", "approve", "a", "--plan", "d1gest")).isEqualTo(1);
    assertThat(out.toString(UTF_8)).contains("The gate closed first");
  }

  private void answer(HttpExchange exchange) throws IOException {
    if (exchange.getRequestMethod().equals("POST")) {
      posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    }
    String path = exchange.getRequestURI().getPath().substring("/api/v1/runs/".length());
    byte[] body = answers.getOrDefault(path, "[]").getBytes(UTF_8);
    exchange.sendResponseHeaders(200, body.length);
    try (OutputStream reply = exchange.getResponseBody()) {
      reply.write(body);
    }
  }

  private static ObjectNode run(String id) {
    Request request = Request.of("prod", Map.of(), Trigger.user("ana"));
    Run run = Run.starting("workflow", id, "book", "", request, Instant.EPOCH);
    return ((ObjectNode) Json.tree(run)).put("id", id);
  }

  private int suture(String typed, String... args) {
    out.reset();
    String url = "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(typed.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(OutputStream.nullOutputStream(), true, UTF_8),
            Map.of("SUTURE_URL", url, "SUTURE_TOKEN", "token"),
            Path.of(""),
            false);
    return Main.run(terminal, args);
  }
}
