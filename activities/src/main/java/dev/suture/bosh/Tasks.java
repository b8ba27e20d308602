package dev.suture.bosh;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The Director's tasks and their output. Debug output is never read: it holds the manifest. */
public final class Tasks {
  private static final String RECENT = "200";

  private final Session session;

  Tasks(Session session) {
    this.session = session;
  }

  public Task get(long id) {
    return Task.of(session.send(Call.get("tasks", String.valueOf(id))).json());
  }

  /** Highest id first. The Director's own order is by time of last change. */
  public List<Task> recent(String deployment) {
    return list(Call.get("tasks").with("deployment", deployment).with("limit", RECENT));
  }

  /** Those that have not ended, on any deployment or none. */
  public List<Task> running() {
    return list(Call.get("tasks").with("state", "queued,processing,cancelling"));
  }

  /** For an errand, one object for each instance that ran it. */
  public List<JsonNode> results(long id) {
    return output(id, "result");
  }

  /** The task's newest step. */
  public String progress(Task task) {
    return output(task.id(), "event").stream()
        .filter(event -> event.has("stage"))
        .reduce((earlier, later) -> later)
        .map(
            event ->
                "BOSH task %d: %s %s (%d of %d)"
                    .formatted(
                        task.id(),
                        event.path("stage").asText(),
                        event.path("task").asText(),
                        event.path("index").asInt(),
                        event.path("total").asInt()))
        .orElse(task.describe());
  }

  /** Why a task failed, in full. */
  public String failure(Task task) {
    return output(task.id(), "event").stream()
        .map(event -> event.at("/error/message").asText(""))
        .filter(message -> !message.isEmpty())
        .findFirst()
        .map(message -> new Task(task.id(), task.state(), task.description(), message))
        .orElse(task)
        .describe();
  }

  private List<Task> list(Call call) {
    return session
        .send(call)
        .json()
        .valueStream()
        .map(Task::of)
        .sorted(Comparator.comparingLong(Task::id).reversed())
        .toList();
  }

  private List<JsonNode> output(long id, String type) {
    Call call = Call.get("tasks", String.valueOf(id), "output").with("type", type);
    return session.send(call).requireOk().body().lines().flatMap(Tasks::parse).toList();
  }

  private static Stream<JsonNode> parse(String line) {
    try {
      return Stream.of(Json.MAPPER.readTree(line)).filter(JsonNode::isObject);
    } catch (JsonProcessingException e) {
      // The last line may be half written.
      return Stream.empty();
    }
  }
}
