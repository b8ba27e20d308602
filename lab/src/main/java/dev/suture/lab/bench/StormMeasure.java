package dev.suture.lab.bench;

import static java.util.stream.Collectors.joining;

import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.cluster.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Many broken clusters at once. All three tools change five at a time, as their defaults do. */
final class StormMeasure {
  private static final int COPIES = 5;

  private final Bench bench;
  private final Shell shell;

  StormMeasure(Bench bench) {
    this.bench = bench;
    shell = bench.shell();
  }

  List<Figure> take() {
    int count = bench.clusters() / 5;
    int sample = Math.max(1, count / 20);
    List<Figure> figures = new ArrayList<>();
    double suture;
    try (Worker worker = Worker.automatic(bench, Measure.STORM)) {
      CpuMeter cpu = new CpuMeter(worker);
      suture = fixesAMinute(count, clusters -> cpu.during(() -> storm(worker, clusters)));
      int runs = worker.count("");
      Bench.require(runs == count, count + " clusters got " + runs + " runs");
      figures.add(Figure.of("Runs for " + COPIES * count + " alerts, all fixed", runs, "runs"));
      figures.addAll(cpu.perFix(count));
    }
    double script = fixesAMinute(2 * sample, this::runScript);
    double ansible = fixesAMinute(sample, this::runPlaybook);
    figures.add(Figure.of("Suture, " + count + " clusters", suture, "fixes/min"));
    figures.add(Figure.of("kubectl script, " + 2 * sample + " clusters", script, "fixes/min"));
    figures.add(Figure.of("Ansible, " + sample + " clusters", ansible, "fixes/min"));
    figures.add(Figure.of("Suture / Ansible", suture / ansible, "times").atLeast(5));
    return figures;
  }

  private double fixesAMinute(int count, Consumer<List<Key>> tool) {
    List<GuestCluster> guests = bench.fleet().take(count);
    double seconds = bench.timeFixes(count, () -> tool.accept(Fleet.keys(guests)));
    Fleet.requireFixed(guests);
    return 60 * count / seconds;
  }

  private static void storm(Worker worker, List<Key> clusters) {
    String webhook = Alerts.conflicts(clusters);
    Executor ownThread = work -> new Thread(work, "bench-sender").start();
    List<CompletableFuture<List<String>>> senders = new ArrayList<>();
    for (int copy = 0; copy < COPIES; copy++) {
      senders.add(CompletableFuture.supplyAsync(() -> worker.alert(webhook), ownThread));
    }
    Set<String> runs = new LinkedHashSet<>();
    senders.forEach(sender -> runs.addAll(sender.join()));
    runs.forEach(run -> worker.awaitFixed(run, Duration.ofMillis(200)));
  }

  private void runScript(List<Key> clusters) {
    String words =
        clusters.stream().map(key -> key.namespace() + " " + key.name()).collect(joining(" "));
    shell.run(shell.sh("-c", "echo " + words + " | xargs -n 2 -P 5 sh fix.sh conflict"));
  }

  private void runPlaybook(List<Key> clusters) {
    String hosts =
        clusters.stream().map(key -> key.namespace() + "." + key.name() + ",").collect(joining());
    shell.run(shell.ansible("-i", hosts, "conflict.yml"));
  }
}
