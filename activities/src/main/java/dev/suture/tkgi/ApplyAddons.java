package dev.suture.tkgi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.bosh.Director;
import dev.suture.bosh.Task;
import dev.suture.runbooks.tkgi.ErrandRun;
import java.util.List;
import java.util.regex.Pattern;

/** The errand with which every upgrade ends. It rolls out coredns. */
final class ApplyAddons {
  private static final Pattern COREDNS_STALLED =
      Pattern.compile("deployment \\W{0,3}coredns\\W{0,3} exceeded its progress deadline");

  private ApplyAddons() {}

  static boolean ranIn(Task task) {
    return task.isErrand("apply-addons");
  }

  /** Reads how an ended run fared. Its task's state does not say. */
  static ErrandRun read(Task task, Director director) {
    List<JsonNode> results = task.done() ? director.tasks().results(task.id()) : List.of();
    List<JsonNode> failures =
        results.stream().filter(result -> result.path("exit_code").asInt(-1) != 0).toList();
    boolean stalled =
        failures.stream()
            .anyMatch(result -> COREDNS_STALLED.matcher(result.path("stderr").asText()).find());
    boolean passed = !results.isEmpty() && failures.isEmpty();
    return new ErrandRun(task.id(), task.done() ? task.result() : task.state(), passed, stalled);
  }
}
