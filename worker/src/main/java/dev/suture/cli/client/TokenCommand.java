package dev.suture.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.cli.ExitCode;
import dev.suture.cli.OutputOption;
import dev.suture.cli.Terminal;
import dev.suture.json.Json;
import dev.suture.report.Table;
import dev.suture.report.Wording;
import dev.suture.text.BadInputException;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Issues, lists and revokes the tokens of the config's users. It needs an admin.",
    footer = {
      "%nExamples:",
      "  suture token create ana --expires-in 90d",
      "  suture token list",
      "  suture token revoke t5d41402abc4b"
    })
final class TokenCommand implements Callable<Integer> {
  private final Terminal terminal;

  TokenCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    throw new BadInputException("token needs create, list or revoke; see suture token --help");
  }

  @Command(name = "create", description = "Prints a new token, once. Only its hash is stored.")
  int create(
      @Parameters(paramLabel = "USER", description = "A user of the server's config.") String user,
      @Option(
              names = "--expires-in",
              paramLabel = "DURATION",
              description = "Such as 90d. Without it, the token lasts until it is revoked.")
          @Nullable String lifetime,
      @Mixin OutputOption output) {
    JsonNode request = Json.object().put("user", user).put("expiresIn", lifetime);
    ApiClient.Reply reply = ApiClient.of(terminal).post("/tokens", request);
    if (output.json()) {
      terminal.jsonText(reply.body());
    } else {
      JsonNode token = reply.as(JsonNode.class);
      terminal.progress(
          "Token %s for %s. It cannot be shown again.".formatted(token.path("id").asText(), user));
      terminal.result(token.path("token").asText());
    }
    return ExitCode.OK;
  }

  @Command(
      name = "list",
      description = "Lists issued tokens. Those of the config are not among them.")
  int list(@Mixin OutputOption output) {
    ApiClient.Reply reply = ApiClient.of(terminal).get("/tokens");
    if (output.json()) {
      terminal.jsonText(reply.body());
      return ExitCode.OK;
    }
    Table table = new Table("TOKEN", "USER", "STATUS", "CREATED", "EXPIRES");
    for (JsonNode token : reply.as(JsonNode.class)) {
      table.add(
          token.path("id").asText(),
          token.path("user").asText(),
          status(token),
          time(token.path("createdAt")),
          time(token.path("expiresAt")));
    }
    terminal.result(table.render(terminal.style()));
    return ExitCode.OK;
  }

  @Command(name = "revoke", description = "Ends a token, and its console sessions, at once.")
  int revoke(
      @Parameters(paramLabel = "TOKEN", description = "Its id, as suture token list shows it.")
          String id,
      @Mixin OutputOption output) {
    ApiClient.Reply reply = ApiClient.of(terminal).delete("/tokens/" + ApiClient.segment(id));
    if (output.json()) {
      terminal.jsonText(reply.body());
    } else {
      terminal.result("Token " + id + " is revoked.");
    }
    return ExitCode.OK;
  }

  private static String status(JsonNode token) {
    if (token.hasNonNull("revokedAt")) {
      return "revoked";
    }
    return token.path("valid").asBoolean() ? "valid" : "expired";
  }

  private static String time(JsonNode time) {
    return time.isTextual() ? Wording.of(Instant.parse(time.asText())) : "";
  }
}
