package dev.suture.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * One version of a runtime config. Its content may hold secrets.
 *
 * @param team if there is one, the config applies only to that team's deployments
 */
public record RuntimeConfig(String id, String name, @Nullable String team, JsonNode content) {
  static RuntimeConfig of(JsonNode json) {
    String name = json.path("name").asText();
    JsonNode content =
        BoshYaml.parse(json.path("content").asText(""), "runtime config '" + name + "'");
    return new RuntimeConfig(
        json.path("id").asText(), name, json.path("team").textValue(), content);
  }

  @Override
  public String toString() {
    return "runtime config '" + name + "'";
  }
}
