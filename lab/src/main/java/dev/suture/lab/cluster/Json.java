package dev.suture.lab.cluster;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The lab handles objects as plain trees, so that it shares no model with the product. */
public final class Json {
  static final ObjectMapper MAPPER = new ObjectMapper();
  private static final ObjectMapper YAML = new YAMLMapper();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** A new object with nothing but its name. */
  public static ObjectNode named(Key key) {
    ObjectNode object = object();
    ObjectNode metadata = object.putObject("metadata").put("name", key.name());
    if (!key.namespace().isEmpty()) {
      metadata.put("namespace", key.namespace());
    }
    return object;
  }

  /** Parses a YAML or JSON mapping. */
  public static ObjectNode yaml(String text) {
    try {
      return YAML.readValue(text, ObjectNode.class);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
  }

  public static String toYaml(JsonNode tree) {
    try {
      return YAML.writeValueAsString(tree);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Like {@code equals}, but an int and a long of one value are the same. */
  public static boolean same(JsonNode left, JsonNode right) {
    return left.equals((a, b) -> sameValue(a, b) ? 0 : 1, right);
  }

  /** The annotation's value, or the empty string. */
  public static String annotation(JsonNode object, String key) {
    return object.at("/metadata/annotations").path(key).asText();
  }

  /** The entry of {@code status.conditions} with this type, or a missing node. */
  public static JsonNode condition(JsonNode object, String type) {
    for (JsonNode condition : object.at("/status/conditions")) {
      if (condition.path("type").asText().equals(type)) {
        return condition;
      }
    }
    return MAPPER.missingNode();
  }

  public static boolean isTrue(JsonNode object, String conditionType) {
    return condition(object, conditionType).path("status").asText().equals("True");
  }

  /** The time, as Kubernetes writes it. */
  public static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static boolean sameValue(JsonNode a, JsonNode b) {
    return (a.isIntegralNumber() && b.isIntegralNumber()) ? a.asLong() == b.asLong() : a.equals(b);
  }
}
