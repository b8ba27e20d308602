package dev.suture.lab.bench;

import static dev.suture.json.Json.read;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.cli.ExitCode;
import java.util.List;

/** {@code suture scan} of a small fleet and one ten times its size, beside kubectl's listing. */
final class ScanMeasure {
  private static final String LISTS =
      "packageinstalls,apps.kappctrl.k14s.io,clusters,machines,kubeadmcontrolplanes,namespaces";

  private final Bench bench;
  private final Shell shell;

  private record Timings(Samples suture, Samples kubectl) {}

  ScanMeasure(Bench bench) {
    this.bench = bench;
    shell = bench.shell();
  }

  List<Figure> take() {
    int many = bench.clusters();
    int few = many / 10;
    bench.fleet().growTo(few);
    double firstUse = scan(few);
    list(few);
    shell.awaitSharedClasses("scan");
    Timings small = repeat(few);
    bench.fleet().growTo(many);
    Timings large = repeat(many);
    return List.of(
        Figure.median("Suture, " + few + " clusters", small.suture(), "s"),
        Figure.median("kubectl, " + few + " clusters", small.kubectl(), "s"),
        Figure.median("Suture, " + many + " clusters", large.suture(), "s"),
        Figure.median("kubectl, " + many + " clusters", large.kubectl(), "s"),
        Figure.ratio("Suture, " + many + " / " + few, large.suture(), small.suture()).atMost(10),
        Figure.ratio("Suture / kubectl, " + many, large.suture(), large.kubectl()).atMost(2),
        Figure.of("Suture, " + few + " clusters, first use", firstUse, "s"));
  }

  private Timings repeat(int clusters) {
    Timings timings = new Timings(new Samples(), new Samples());
    for (int round = 0; round < bench.slowRounds(); round++) {
      timings.suture().add(scan(clusters));
      timings.kubectl().add(list(clusters));
    }
    return timings;
  }

  private double scan(int clusters) {
    String kubeconfig = bench.lab().cluster().workerKubeconfig().toString();
    Shell.Output output =
        shell.run(
            shell.suture("scan", "--kubeconfig", kubeconfig, "-o", "json"),
            ExitCode.SOMETHING_TO_FIX);
    long found =
        read(output.text(), JsonNode.class)
            .valueStream()
            .filter(survey -> survey.path("runbook").asText().equals(Alerts.CONFLICT))
            .flatMap(survey -> survey.path("findings").valueStream())
            .filter(finding -> finding.path("verdict").asText().equals("affected"))
            .count();
    Bench.require(found == clusters, "the scan found " + found + " faults of " + clusters);
    return output.seconds();
  }

  private double list(int clusters) {
    Shell.Output output = shell.run(shell.kubectl("get", LISTS, "-A", "-o", "json"));
    long listed = output.text().lines().filter(line -> line.contains("\"kind\": \"App\"")).count();
    Bench.require(listed >= clusters, "kubectl listed " + listed + " Apps of " + clusters);
    return output.seconds();
  }
}
