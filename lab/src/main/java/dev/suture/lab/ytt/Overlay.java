package dev.suture.lab.ytt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One overlay document.
 *
 * @param expects how many documents must match: a number, perhaps followed by a plus
 * @param directives the {@code #@overlay/...} lines above each key of the body, by the key's path
 */
record Overlay(
    String file,
    Predicate<JsonNode> selects,
    String expects,
    ObjectNode body,
    Map<String, String> directives) {

  void applyTo(List<ObjectNode> documents) throws YttError {
    List<ObjectNode> matched = documents.stream().filter(selects).toList();
    int count = Integer.parseInt(expects.replace("+", ""));
    if (expects.endsWith("+") ? matched.size() < count : matched.size() != count) {
      throw mismatch("Document", expects, matched.size());
    }
    for (ObjectNode document : matched) {
      merge(document, body, "");
    }
  }

  private void merge(ObjectNode target, JsonNode source, String parent) throws YttError {
    for (Map.Entry<String, JsonNode> item : source.properties()) {
      String key = item.getKey();
      String path = parent + "/" + key;
      String directive = directives.getOrDefault(path, "");
      boolean remove = directive.contains("overlay/remove");
      if (!target.has(key)) {
        if (directive.contains("missing_ok=True") && !remove) {
          target.set(key, item.getValue().deepCopy());
        } else if (!directive.contains("when=") && !directive.contains("missing_ok=True")) {
          throw mismatch("Map item (key '" + key + "')", "1", 0);
        }
      } else if (remove) {
        target.remove(key);
      } else if (target.get(key) instanceof ObjectNode nested && item.getValue().isObject()) {
        merge(nested, item.getValue(), path);
      } else {
        target.set(key, item.getValue().deepCopy());
      }
    }
  }

  private YttError mismatch(String what, String expected, int found) {
    return new YttError(
        "Overlaying (in following order: %s): %s: Expected number of matched nodes to be %s, but was %d"
            .formatted(file, what, expected, found));
  }
}
