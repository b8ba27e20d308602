package dev.suture.cli.client;

import dev.suture.cli.ExitCode;
import dev.suture.cli.JsonText;
import dev.suture.cli.OutputOption;
import dev.suture.cli.Terminal;
import dev.suture.report.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Lists runs, newest first, 50 to a page.",
    footer = {
      "%nExamples:",
      "  suture runs --state awaiting-approval",
      "  suture runs --target prod --since 7d -o json"
    })
final class RunsCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private FilterOptions filters;
  @Mixin private OutputOption output;

  RunsCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    ApiClient.Reply reply = ApiClient.of(terminal).get("/runs" + ApiClient.query(filters.values()));
    if (output.json()) {
      terminal.jsonText(reply.body());
    } else {
      print(JsonText.rows(reply.body()));
    }
    if (reply.nextPage() != null) {
      terminal.progress(FilterOptions.morePages(reply.nextPage()));
    }
    return ExitCode.OK;
  }

  private void print(List<Map<String, String>> runs) {
    if (runs.isEmpty()) {
      terminal.progress("No runs.");
      return;
    }
    Table table = new Table("RUN", "RUNBOOK", "TARGET", "SUBJECT", "STATUS", "STARTED");
    for (Map<String, String> run : runs) {
      table.add(
          run.getOrDefault("id", ""),
          run.getOrDefault("runbook", "") + (run.containsKey("undoes") ? " (undo)" : ""),
          run.getOrDefault("target", ""),
          run.getOrDefault("subject", ""),
          run.containsKey("resolution")
              ? "resolved"
              : run.getOrDefault("outcome", run.getOrDefault("state", "")),
          run.getOrDefault("startedAt", "").replaceFirst("\\.\\d+", ""));
    }
    terminal.result(table.render(terminal.style()));
  }
}
