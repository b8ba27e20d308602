package dev.suture.store;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.json.Json;
import dev.suture.run.Outcome;
import dev.suture.run.Run;
import org.jspecify.annotations.Nullable;

/**
 * A run with what happened to it after it ended. Its JSON is the run's, plus {@code resolution}.
 */
public record StoredRun(Run run, @Nullable Resolution resolution) {

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static StoredRun fromJson(JsonNode json) {
    Resolution resolution =
        json.hasNonNull("resolution")
            ? Json.convert(json.get("resolution"), Resolution.class)
            : null;
    return new StoredRun(Json.convert(json, Run.class), resolution);
  }

  @JsonValue
  public JsonNode toJson() {
    ObjectNode json = Json.MAPPER.valueToTree(run);
    json.set("resolution", resolution == null ? null : Json.tree(resolution));
    return json;
  }

  /** Whether a person still has to deal with it. */
  public boolean needsAttention() {
    return run.outcome() == Outcome.NEEDS_ATTENTION && resolution == null;
  }
}
