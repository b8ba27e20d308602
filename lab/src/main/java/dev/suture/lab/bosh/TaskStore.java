package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.suture.lab.cluster.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Director's tasks, and the deployment locks that they hold. */
final class TaskStore {
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d{1,9})-");

  private final Map<String, DirectorTask> tasks = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong(4100);

  TaskStore(DirectorFront front) {
    front.read("/tasks", this::list);
    front.read("/tasks/*", exchange -> Answer.json(200, find(exchange).json()));
    front.read("/tasks/*/output", this::output);
    front.read("/locks", exchange -> Answer.list(lockHolders().map(TaskStore::lock)));
  }

  DirectorTask create(String description, @Nullable String deployment) {
    DirectorTask task = new DirectorTask(ids.incrementAndGet(), description, deployment);
    tasks.put(String.valueOf(task.id()), task);
    return task;
  }

  boolean locked(String deployment) {
    return lockHolders().anyMatch(task -> deployment.equals(task.deployment()));
  }

  private Stream<DirectorTask> lockHolders() {
    return tasks.values().stream()
        .filter(task -> task.state().equals("processing") && task.deployment() != null);
  }

  private static JsonNode lock(DirectorTask task) {
    ObjectNode lock = Json.object().put("type", "deployment");
    lock.putArray("resource").add(task.deployment());
    lock.put("timeout", Instant.now().getEpochSecond() + 10 + ".000000");
    return lock.put("task_id", String.valueOf(task.id()));
  }

  private Answer list(Exchange exchange) {
    List<String> states =
        Splitter.on(',').omitEmptyStrings().splitToList(exchange.parameter("state"));
    String deployment = exchange.parameter("deployment");
    String limit = exchange.parameter("limit");
    // The times are taken once, since a task may end during the sort.
    return Answer.list(
        tasks.values().stream()
            .filter(task -> states.isEmpty() || states.contains(task.state()))
            .filter(task -> deployment.isEmpty() || deployment.equals(task.deployment()))
            .map(task -> Map.entry(task.changed(), task))
            .sorted(Map.Entry.<Instant, DirectorTask>comparingByKey().reversed())
            .limit(limit.isEmpty() ? Long.MAX_VALUE : Long.parseLong(limit))
            .map(entry -> entry.getValue().json()));
  }

  private Answer output(Exchange exchange) {
    String output = find(exchange).output(exchange.parameter("type"));
    Matcher range = RANGE.matcher(exchange.header("Range"));
    if (output.isEmpty() || !range.matches()) {
      return Answer.text(output.isEmpty() ? 204 : 200, output);
    }
    int from = Integer.parseInt(range.group(1));
    return from < output.length() ? Answer.text(206, output.substring(from)) : Answer.text(416, "");
  }

  private DirectorTask find(Exchange exchange) {
    DirectorTask task = tasks.get(exchange.capture());
    if (task == null) {
      throw new BoshError(404, 10_000, "Task " + exchange.capture() + " not found");
    }
    return task;
  }
}
