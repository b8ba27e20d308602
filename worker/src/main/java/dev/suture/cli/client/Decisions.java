package dev.suture.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.cli.ExitCode;
import dev.suture.cli.Terminal;

/** Says whether an approval or a rejection counted. */
final class Decisions {
  private Decisions() {}

  static int report(Terminal terminal, ApiClient.Reply reply, boolean json) {
    JsonNode answer = reply.as(JsonNode.class);
    if (json) {
      terminal.jsonText(reply.body());
    } else {
      terminal.result(answer.path("message").asText());
    }
    return answer.path("counted").asBoolean() ? ExitCode.OK : ExitCode.ERROR;
  }
}
