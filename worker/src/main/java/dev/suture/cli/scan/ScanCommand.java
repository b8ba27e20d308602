package dev.suture.cli.scan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.catalog.Catalog;
import dev.suture.cli.ExitCode;
import dev.suture.cli.OutputOption;
import dev.suture.cli.Subcommand;
import dev.suture.cli.Terminal;
import dev.suture.cli.local.TargetOptions;
import dev.suture.json.Json;
import dev.suture.scan.Finding;
import dev.suture.scan.Scanner;
import dev.suture.scan.Survey;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import dev.suture.text.BadInputException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Lists the faults that are present, with their evidence and the command that fixes each.",
      "It only reads, and needs no server. With a config it covers every target."
    },
    footer = {
      "%nExit code: 3 if there is a fault, or else 4 if anything could not be checked.",
      "%nExamples:",
      "  suture scan --kubeconfig ~/.kube/supervisor",
      "  suture scan --target prod -o json"
    })
final class ScanCommand implements Callable<Integer> {
  @Mixin private TargetOptions targetOptions;
  @Mixin private OutputOption output;

  @Option(
      names = "--site",
      paramLabel = "NAME",
      description = "Say that this machine is that site, and scan the site's targets.")
  private @Nullable String site;

  private final Terminal terminal;

  private ScanCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Lists the command. */
  @AutoService(Subcommand.class)
  public static final class Provider implements Subcommand {
    @Override
    public String name() {
      return "scan";
    }

    @Override
    public String summary() {
      return "List the faults that are present, read-only";
    }

    @Override
    public Callable<Integer> create(Terminal terminal) {
      return new ScanCommand(terminal);
    }
  }

  @Override
  public Integer call() {
    try (Targets targets = targetOptions.open(terminal)) {
      FixCommands fixes = new FixCommands(targets, targetOptions.usesConfig(terminal));
      List<Survey> surveys;
      if (output.json()) {
        surveys = scan(targets, ofOneTarget -> {});
        terminal.json(surveys.stream().map(survey -> json(survey, fixes)).toList());
      } else {
        ScanView view = new ScanView(terminal.style(), fixes);
        surveys = scan(targets, ofOneTarget -> terminal.result(view.target(ofOneTarget) + "\n"));
        terminal.result(view.summary(surveys));
      }
      return exitCode(surveys);
    }
  }

  /**
   * Scans the targets side by side, and reports each as it ends, so that none waits for another.
   */
  private List<Survey> scan(Targets targets, Consumer<List<Survey>> report) {
    Scanner scanner = new Scanner(Catalog.installed(), targets, site);
    List<CompletableFuture<List<Survey>>> scans =
        chosen(targets).stream().map(target -> start(scanner, target, report)).toList();
    return scans.stream().flatMap(scan -> scan.join().stream()).toList();
  }

  private static CompletableFuture<List<Survey>> start(
      Scanner scanner, TargetSpec target, Consumer<List<Survey>> report) {
    return CompletableFuture.supplyAsync(
        () -> {
          List<Survey> surveys = scanner.scan(target);
          if (!surveys.isEmpty()) {
            report.accept(surveys);
          }
          return surveys;
        },
        task -> new Thread(task, "scan").start());
  }

  private List<TargetSpec> chosen(Targets targets) {
    List<TargetSpec> selected = targetOptions.selected(targets);
    if (selected.isEmpty()) {
      throw new BadInputException("the config has no targets; add one, or give --kubeconfig");
    }
    if (site == null) {
      return selected;
    }
    List<String> sites =
        targets.specs().stream().map(TargetSpec::site).filter(Objects::nonNull).toList();
    if (!sites.contains(site)) {
      throw BadInputException.unknown("site", site, sites);
    }
    List<TargetSpec> here =
        selected.stream().filter(spec -> Objects.equals(site, spec.site())).toList();
    if (here.isEmpty()) {
      throw new BadInputException(
          "target '%s' is not on site '%s'".formatted(selected.get(0).name(), site));
    }
    return here;
  }

  private static ObjectNode json(Survey survey, FixCommands fixes) {
    ObjectNode tree = (ObjectNode) Json.tree(survey);
    for (int index = 0; index < survey.findings().size(); index++) {
      Finding finding = survey.findings().get(index);
      String command = finding.verdict().faultPresent() ? fixes.of(survey, finding) : null;
      tree.withObject("/findings/" + index).put("command", command);
    }
    return tree;
  }

  private static int exitCode(List<Survey> surveys) {
    if (surveys.stream().anyMatch(survey -> !survey.faults().isEmpty())) {
      return ExitCode.SOMETHING_TO_FIX;
    }
    return surveys.stream().allMatch(Survey::complete) ? ExitCode.OK : ExitCode.REFUSED;
  }
}
