package dev.suture.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/**
 * A Director task.
 *
 * @param result cut short by the Director
 */
public record Task(long id, String state, String description, String result) {
  static Task of(JsonNode json) {
    return new Task(
        json.path("id").asLong(),
        json.path("state").asText(""),
        json.path("description").asText(""),
        json.path("result").asText(""));
  }

  public boolean running() {
    return Set.of("queued", "processing", "cancelling").contains(state);
  }

  /** It ran to its end. For an errand, that says nothing of how the errand fared. */
  public boolean done() {
    return state.equals("done");
  }

  public boolean failed() {
    return !running() && !done();
  }

  public boolean isDeploy() {
    return description.equals("create deployment");
  }

  public boolean isUpload() {
    return description.equals("create release");
  }

  public boolean isErrand(String name) {
    return description.startsWith("run errand " + name + " from deployment ");
  }

  public String describe() {
    String start = "BOSH task %d (%s): %s".formatted(id, description, state);
    return result.isEmpty() ? start : start + ", " + result;
  }
}
