package dev.suture.lab.bench;

import dev.suture.lab.cluster.Key;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The whole life of two short commands, launcher and JVM included, beside kubectl's. */
final class CommandsMeasure {
  private static final int PAGE = 50;

  private CommandsMeasure() {}

  static List<Figure> take(Bench bench) {
    Shell shell = bench.shell();
    try (Worker worker = Worker.gated(bench, Measure.COMMANDS)) {
      List<String> ids = fillOnePage(worker, Math.min(PAGE, bench.clusters()));
      ProcessBuilder listRuns = worker.serving(shell.suture("runs"));
      ProcessBuilder showHelp = shell.suture("--help");
      ProcessBuilder listNamespaces = shell.kubectl("get", "ns");
      double firstUse = time(shell, listRuns, ids);
      shell.run(showHelp);
      shell.run(listNamespaces);
      shell.awaitSharedClasses("runs");
      shell.awaitSharedClasses("help");

      Samples runs = new Samples();
      Samples help = new Samples();
      Samples kubectl = new Samples();
      for (int round = 0; round < bench.rounds(); round++) {
        runs.add(time(shell, listRuns, ids));
        help.add(time(shell, showHelp, List.of("Usage: suture", "approve", "scan")));
        kubectl.add(time(shell, listNamespaces, List.of("kube-system")));
      }
      return List.of(
          Figure.median("suture runs", runs, "s"),
          Figure.median("suture --help", help, "s"),
          Figure.median("kubectl get ns", kubectl, "s"),
          Figure.ratio("suture runs / kubectl", runs, kubectl).atMost(5),
          Figure.ratio("suture --help / kubectl", help, kubectl).atMost(5),
          Figure.of("suture runs, first use", firstUse, "s"));
    }
  }

  /** Runs for clusters that do not exist end at once. */
  private static List<String> fillOnePage(Worker worker, int count) {
    List<Key> absent =
        IntStream.range(0, count).mapToObj(number -> new Key("default", "c" + number)).toList();
    List<String> ids = worker.alert(Alerts.conflicts(absent));
    ids.forEach(id -> worker.await(id, "finished", Duration.ofMillis(100)));
    return ids;
  }

  private static double time(Shell shell, ProcessBuilder command, List<String> expected) {
    Shell.Output output = shell.run(command);
    Bench.require(
        expected.stream().allMatch(output.text()::contains),
        command.command() + " printed: " + output.text());
    return output.seconds();
  }
}
