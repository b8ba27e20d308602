package dev.suture.cli.client;

import dev.suture.cli.ExitCode;
import dev.suture.cli.OutputOption;
import dev.suture.cli.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Ends a freeze. Held runs read their targets again before they write.",
    footer = {"%nExample:", "  suture unfreeze"})
final class UnfreezeCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private OutputOption output;

  UnfreezeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ApiClient.Reply reply = ApiClient.of(terminal).delete("/freeze");
    if (output.json()) {
      terminal.jsonText(reply.body());
    } else {
      terminal.result("Not frozen. Approved runs may write.");
    }
    return ExitCode.OK;
  }
}
