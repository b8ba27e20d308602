package dev.suture.cli.client;

import dev.suture.cli.ExitCode;
import dev.suture.cli.OutputOption;
import dev.suture.cli.Terminal;
import dev.suture.report.Wording;
import dev.suture.run.Run;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a command does once it has set a run going: print its id, or follow it. */
final class StartOptions {
  @Option(names = "--wait", description = "Follow the run, and exit with its outcome's code.")
  private boolean wait;

  @Mixin private WaitOptions limits;
  @Mixin private OutputOption output;

  int report(Terminal terminal, ApiClient api, ApiClient.Reply reply) {
    Run run = reply.as(Run.class);
    String what =
        switch (reply.status()) {
          case 201 -> "Started run ";
          case 202 -> "Asked to stop and undo its changes: run ";
          default -> "Joined the open run ";
        };
    terminal.progress(what + run.id() + ", " + Wording.title(run));
    if (wait || limits.given()) {
      return limits.follower(terminal, api).follow(run.id(), output.json());
    }
    if (output.json()) {
      terminal.jsonText(reply.body());
    } else {
      terminal.progress("To follow it: suture wait " + run.id());
      terminal.result(run.id());
    }
    return ExitCode.OK;
  }
}
