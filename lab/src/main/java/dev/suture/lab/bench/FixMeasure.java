package dev.suture.lab.bench;

import dev.suture.lab.harbor.Harbor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** From Harbor's alert to its verified fix, beside the script and the playbook. */
final class FixMeasure {
  static final Duration PAUSE = Duration.ofMillis(20);

  private final Bench bench;
  private final Shell shell;

  FixMeasure(Bench bench) {
    this.bench = bench;
    shell = bench.shell();
  }

  List<Figure> take() {
    Samples suture;
    List<Figure> cpu;
    try (Worker worker = Worker.automatic(bench, Measure.FIX)) {
      Runnable fix = () -> worker.awaitFixed(worker.alert(Alerts.harbor()).get(0), PAUSE);
      // These rounds only warm the worker up.
      repeat(bench.rounds(), fix);
      CpuMeter meter = new CpuMeter(worker);
      suture = repeat(bench.rounds(), () -> meter.during(fix));
      cpu = meter.perFix(bench.rounds());
    }
    Samples script = baseline(bench.rounds(), shell.sh("fix.sh", "harbor"));
    Samples ansible = baseline(bench.slowRounds(), shell.ansible("harbor.yml"));

    List<Figure> figures = new ArrayList<>();
    figures.add(Figure.median("Suture", suture, "s"));
    figures.add(Figure.median("kubectl script", script, "s"));
    figures.add(Figure.median("Ansible", ansible, "s"));
    figures.add(Figure.ratio("Ansible / Suture", ansible, suture).atLeast(5));
    figures.add(Figure.ratio("Suture / kubectl script", suture, script).atMost(2));
    figures.addAll(cpu);
    return figures;
  }

  /** The first run fills the tool's discovery cache, and does not count. */
  private Samples baseline(int rounds, ProcessBuilder command) {
    repeat(1, () -> shell.run(command));
    return repeat(rounds, () -> shell.run(command));
  }

  private Samples repeat(int rounds, Runnable fix) {
    Samples seconds = new Samples();
    for (int round = 0; round < rounds; round++) {
      Harbor harbor = Harbor.plant(bench.lab().cluster());
      Bench.require(harbor.labelledSecrets().size() > 1, "Harbor was not broken");
      seconds.add(bench.timeFixes(1, fix));
      requireFixed(harbor);
    }
    return seconds;
  }

  static void requireFixed(Harbor harbor) {
    List<String> labelled = harbor.labelledSecrets();
    Bench.require(labelled.equals(List.of("harbor-tls")), "after the fix, labelled: " + labelled);
  }
}
