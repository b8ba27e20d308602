package dev.suture.cli.local;

import dev.suture.cli.ExitCode;
import dev.suture.cli.OutputOption;
import dev.suture.cli.Terminal;
import dev.suture.json.Json;
import dev.suture.serve.Server;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Runs the worker, the HTTP API, the console and /metrics until it is stopped.",
      "On SIGTERM or Ctrl-C it lets writes in flight finish. Open runs go on at the next start."
    },
    footer = {"%nExamples:", "  suture serve", "  suture serve --config site.yaml --site dmz"})
final class ServeCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private ConfigOption config;

  @Option(
      names = "--site",
      paramLabel = "NAME",
      description = "Run only the steps that touch this site's targets, with no store and no API.")
  private @Nullable String site;

  @Mixin private OutputOption output;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Path file = config.existing(terminal);
    try (StopRequest stop = StopRequest.listen();
        Server server = site == null ? Server.start(file) : Server.startSite(file, site)) {
      announce(server);
      stop.await();
      terminal.progress("Stopping.");
    }
    return ExitCode.OK;
  }

  private void announce(Server server) {
    if (output.json()) {
      terminal.json(
          Json.object()
              .put("url", server.publicUrl())
              .put("site", site)
              .put("temporalAddress", server.temporalAddress())
              .put("temporalUiUrl", server.temporalUiUrl()));
      return;
    }
    if (site == null) {
      terminal.result("Suture is ready.\n  Console and API  " + server.publicUrl());
    } else {
      terminal.result("Suture is ready, as the worker of site " + site + ".");
    }
    terminal.result("  Metrics          " + server.url() + "/metrics");
    terminal.result("  Temporal         " + server.temporalAddress());
    if (server.temporalUiUrl() != null) {
      terminal.result("  Temporal UI      " + server.temporalUiUrl());
    }
  }
}
