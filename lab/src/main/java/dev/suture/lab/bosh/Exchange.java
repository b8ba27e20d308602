package dev.suture.lab.bosh;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.Headers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import okio.ByteString;

/**
 * A request to a stand-in.
 *
 * @param captures the groups of the route's pattern
 */
record Exchange(
    String path,
    List<String> captures,
    Map<String, String> query,
    Headers headers,
    ByteString body) {

  String capture() {
    return captures.get(0);
  }

  /** Empty if absent, as is {@link #header}. */
  String parameter(String name) {
    return query.getOrDefault(name, "");
  }

  String header(String name) {
    return requireNonNullElse(headers.getFirst(name), "");
  }

  boolean hasType(String contentType) {
    return header("Content-Type").startsWith(contentType);
  }

  String text() {
    return body.utf8();
  }

  JsonNode json() {
    try {
      return new ObjectMapper().readTree(text());
    } catch (IOException e) {
      throw new BoshError(400, 710_001, "Invalid JSON request body");
    }
  }
}
