package dev.suture.bosh;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.suture.json.Json;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import dev.suture.text.Text;
import java.util.stream.Stream;

/**
 * Any HTTP answer.
 *
 * @param server how messages should call the other side
 * @param location the {@code Location} header, or empty
 */
public record Reply(String server, int status, String body, String location) {
  private static final int LONGEST_REASON = 400;

  public boolean ok() {
    return status / 100 == 2;
  }

  /** The body of a success. Many of the Director's routes do not label theirs as JSON. */
  public JsonNode json() {
    JsonNode json = requireOk().parsed();
    if (!json.isContainerNode()) {
      throw new TargetException(
          Trouble.NO_ANSWER, server + " answered with something other than JSON.");
    }
    return json;
  }

  public Reply requireOk() {
    if (!ok()) {
      throw failure();
    }
    return this;
  }

  /** The Director answers 401 to a scope that is too small, as it does to a stale token. */
  boolean unauthenticated() {
    return status == 401 && code() != 600_000;
  }

  int code() {
    return parsed().path("code").asInt();
  }

  TargetException failure() {
    if (unauthenticated()) {
      return new TargetException(
          Trouble.CREDENTIALS,
          server + " rejected the credentials. Check the client and its secret.");
    }
    String message = "%s answered HTTP %d%s".formatted(server, status, reason());
    if (status == 409 || status == 412 || status == 429) {
      return new TargetException(Trouble.BUSY, message);
    }
    if (status >= 500) {
      return new TargetException(Trouble.ofServerError(status, message), message);
    }
    return new TargetException(status == 408 ? Trouble.NO_ANSWER : Trouble.REFUSED, message);
  }

  /** Only a field made for the purpose is quoted: a proxy's error page may echo the request. */
  private String reason() {
    JsonNode json = parsed();
    return Stream.of("description", "error_description", "message", "body")
        .map(key -> json.path(key).asText(""))
        .filter(text -> !text.isBlank())
        .findFirst()
        .map(text -> ": " + Text.shorten(text, LONGEST_REASON))
        .orElse(".");
  }

  private JsonNode parsed() {
    try {
      return Json.MAPPER.readTree(body);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  @Override
  public String toString() {
    return "HTTP " + status + " from " + server;
  }
}
