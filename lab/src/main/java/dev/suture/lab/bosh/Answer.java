package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.suture.lab.cluster.Json;
import dev.suture.programs.Loopback;
import java.util.Map;
import java.util.stream.Stream;

/** A stand-in's reply. Like most of the Director's, it does not label JSON as JSON. */
record Answer(int status, String body, Map<String, String> headers) {
  static Answer text(int status, String body) {
    return new Answer(status, body, Map.of());
  }

  static Answer json(int status, JsonNode body) {
    return text(status, body.toString());
  }

  static Answer list(Stream<? extends JsonNode> items) {
    ArrayNode array = Json.object().arrayNode();
    items.forEach(array::add);
    return json(200, array);
  }

  static Answer noRoute(String path) {
    return text(404, "Endpoint '" + path + "' not found.");
  }

  /** The port is left out, as older Directors leave it out, so the link cannot be followed. */
  static Answer redirectTo(DirectorTask task) {
    String location = "https://" + Loopback.HOST + "/tasks/" + task.id();
    return new Answer(302, "", Map.of("Location", location));
  }
}
