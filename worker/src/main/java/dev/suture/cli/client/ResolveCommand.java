package dev.suture.cli.client;

import dev.suture.cli.ExitCode;
import dev.suture.cli.OutputOption;
import dev.suture.cli.Terminal;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Clears a needs-attention run once a person has dealt with what it left.",
    footer = {
      "%nExample:",
      "  suture resolve r3f9c2a71b0de --note \"Removed the overlay by hand\""
    })
final class ResolveCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private RunArgument run;

  @Option(names = "--note", required = true, paramLabel = "TEXT", description = "What was done.")
  private String note = "";

  @Mixin private OutputOption output;

  ResolveCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ApiClient.Reply reply =
        ApiClient.of(terminal).post(run.path() + "/resolve", Map.of("note", note));
    if (output.json()) {
      terminal.jsonText(reply.body());
    } else {
      terminal.result("Run " + run.id() + " is resolved.");
    }
    return ExitCode.OK;
  }
}
