package dev.suture.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.suture.carvel.CarvelErrors;
import dev.suture.json.Json;
import dev.suture.kubernetes.Resource;
import java.util.regex.Pattern;

/** Removes what no expression may see. Every object that a runbook reads passes through here. */
final class Redaction {
  private static final String HIDDEN = "(hidden)";

  /** Annotations in which a deployment tool keeps a copy of the object, or of a change to it. */
  private static final Pattern COPY =
      Pattern.compile(
          ".*last-applied.*|kapp\\.k14s\\.io/original.*|objectset\\.rio\\.cattle\\.io/applied");

  /** Too short and plain to be a copy of a Secret that some other tool has made. */
  private static final Pattern PLAIN = Pattern.compile("[-\\w./:+]{0,63}");

  private static final Pattern QUOTES_CARVEL =
      Pattern.compile(".*\\.(carvel\\.dev|k14s\\.io|tanzu\\.vmware\\.com)");

  private Redaction() {}

  static boolean isSecret(Resource resource, JsonNode object) {
    return resource.plural().equals("secrets") || object.path("kind").asText().equals("Secret");
  }

  /** The result shares parts with the original, which is not changed. */
  static JsonNode visible(Resource resource, JsonNode object) {
    boolean secret = isSecret(resource, object);
    ObjectNode visible = shallowCopy(object);
    if (secret) {
      visible.retain("metadata").put("apiVersion", "v1").put("kind", "Secret");
    }
    ObjectNode metadata = shallowCopy(object.path("metadata"));
    visible.set("metadata", metadata);
    if (metadata.hasNonNull("managedFields")) {
      // Lists lack the fields, so with them a scan and a run could disagree.
      ArrayNode managers = Json.array();
      metadata
          .path("managedFields")
          .forEach(one -> managers.add(shallowCopy(one).<ObjectNode>without("fieldsV1")));
      metadata.set("managedFields", managers);
    }
    if (metadata.hasNonNull("annotations")) {
      metadata.set("annotations", annotations(metadata.path("annotations"), secret));
    }
    if (QUOTES_CARVEL.matcher(resource.group()).matches() && visible.has("status")) {
      visible.set("status", withoutQuotedSource(visible.path("status")));
    }
    return visible;
  }

  private static JsonNode annotations(JsonNode all, boolean secret) {
    ObjectNode kept = Json.object();
    all.forEachEntry(
        (key, value) -> {
          if (!COPY.matcher(key).matches()) {
            kept.put(
                key, secret && !PLAIN.matcher(value.asText()).matches() ? HIDDEN : value.asText());
          }
        });
    return kept;
  }

  /** Carvel's errors quote a package's values, and Tanzu copies those errors into conditions. */
  private static JsonNode withoutQuotedSource(JsonNode value) {
    if (value.isObject()) {
      ObjectNode object = Json.object();
      value.forEachEntry((key, inner) -> object.set(key, withoutQuotedSource(inner)));
      return object;
    }
    if (value.isArray()) {
      return Json.array().addAll(value.valueStream().map(Redaction::withoutQuotedSource).toList());
    }
    return value.isTextual() ? TextNode.valueOf(CarvelErrors.safe(value.asText())) : value;
  }

  private static ObjectNode shallowCopy(JsonNode object) {
    ObjectNode copy = Json.object();
    object.forEachEntry(copy::set);
    return copy;
  }
}
