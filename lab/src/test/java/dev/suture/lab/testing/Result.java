package dev.suture.lab.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;

/** What a command printed, and how it ended. */
public record Result(int exitCode, String out, String err) {
  public JsonNode json() {
    assertThat(out).as("the output of %s", this).isNotBlank();
    return Json.read(out, JsonNode.class);
  }

  /** This result, having checked that the exit code is 0. */
  public Result succeeded() {
    assertThat(exitCode).as("the exit code of %s", this).isZero();
    return this;
  }
}
