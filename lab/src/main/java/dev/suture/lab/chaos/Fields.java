package dev.suture.lab.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import java.util.Map;
import java.util.TreeMap;

/** What the Kubernetes subjects have in common. */
final class Fields {
  private Fields() {}

  /** An object's spec and each of its annotations. */
  static Map<String, String> of(JsonNode object) {
    Map<String, String> fields = new TreeMap<>(Map.of("spec", object.path("spec").toString()));
    object
        .at("/metadata/annotations")
        .forEachEntry((name, value) -> fields.put("annotation " + name, value.asText()));
    if (object.path("kind").asText().equals("PackageInstall")
        && object.at("/spec/paused").asBoolean()) {
      fields.put(Evidence.PAUSED, "true");
    }
    return fields;
  }

  /** A colleague's note, which also moves the resource version that a held patch names. */
  static void scribble(Api api, Kind kind, Key key) {
    api.annotate(kind, key, "example.com/note", "a colleague was here");
  }
}
