package dev.suture.lab.bosh;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One task, with its event and result output. */
final class DirectorTask {
  private static final int LONGEST_RESULT = 128;

  private final long id;
  private final String description;
  private final @Nullable String deployment;
  private final StringBuilder events = new StringBuilder();
  private final StringBuilder results = new StringBuilder();
  private final Instant created = Instant.now();
  private Instant changed = created;
  private String state = "queued";
  private @Nullable String result;

  DirectorTask(long id, String description, @Nullable String deployment) {
    this.id = id;
    this.description = description;
    this.deployment = deployment;
  }

  long id() {
    return id;
  }

  @Nullable String deployment() {
    return deployment;
  }

  synchronized String state() {
    return state;
  }

  synchronized Instant changed() {
    return changed;
  }

  boolean running() {
    return List.of("queued", "processing").contains(state());
  }

  /** Does the work, whose return value is the task's result. Says whether it ran to its end. */
  boolean perform(Supplier<String> work) {
    enter("processing", null);
    try {
      enter("done", work.get());
      return true;
    } catch (BoshError e) {
      String message = requireNonNull(e.getMessage());
      ObjectNode event = Json.object();
      event.putObject("error").put("code", e.code()).put("message", message);
      log(event);
      enter("error", message.substring(0, Math.min(message.length(), LONGEST_RESULT)));
      return false;
    }
  }

  void step(String stage, String task, int index, int total, Runnable work) {
    ObjectNode event = Json.object().put("stage", stage).put("task", task);
    event.put("index", index).put("total", total).putArray("tags");
    log(event.put("state", "started").put("progress", 0));
    work.run();
    log(event.put("state", "finished").put("progress", 100));
  }

  synchronized void addResult(JsonNode line) {
    results.append(line).append('\n');
  }

  synchronized String output(String type) {
    return switch (type) {
      case "event" -> events.toString();
      case "result" -> results.toString();
      case "none" -> "";
      case "", "debug", "cpi" -> "DEBUG -- DirectorJobRunner: manifest " + Lab.SECRET_MARKER + "\n";
      default -> throw new BoshError(401, 600_000, "Unknown output type");
    };
  }

  synchronized ObjectNode json() {
    ObjectNode json = Json.object().put("id", id).put("state", state);
    json.put("description", description).put("result", result).put("deployment", deployment);
    json.put("timestamp", running() ? null : (Long) changed.getEpochSecond());
    return json.put("started_at", created.getEpochSecond())
        .put("user", "lab")
        .put("context_id", "");
  }

  private synchronized void log(ObjectNode event) {
    events.append(event.put("time", Instant.now().getEpochSecond())).append('\n');
  }

  private synchronized void enter(String newState, @Nullable String newResult) {
    state = newState;
    result = newResult;
    changed = Instant.now();
  }
}
