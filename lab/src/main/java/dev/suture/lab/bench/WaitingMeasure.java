package dev.suture.lab.bench;

import com.google.common.collect.Lists;
import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Pace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What many runs that wait at a gate cost a worker, and whether they slow an approval. */
final class WaitingMeasure {
  private static final String AT_GATE = "awaiting-approval";
  private static final int ALERTS_PER_WEBHOOK = 100;

  /** Together longer than the default pause between scans, so that one scan is counted. */
  private static final int SLICES = 13;

  private static final Duration SLICE = Duration.ofSeconds(5);

  private final Bench bench;

  WaitingMeasure(Bench bench) {
    this.bench = bench;
  }

  List<Figure> take() {
    int approvals = Math.min(bench.rounds(), bench.clusters());
    bench.fleet().growTo(bench.clusters() + 2 * approvals);
    try (Worker worker = Worker.gated(bench, Measure.WAITING)) {
      approveAlone(worker, approvals);
      Samples alone = approveAlone(worker, approvals);

      List<GuestCluster> guests = bench.fleet().take(bench.clusters());
      List<String> runs = new ArrayList<>();
      double opening = Samples.time(() -> runs.addAll(open(worker, guests)));
      int waiting = worker.count("&state=" + AT_GATE);
      Bench.require(waiting == guests.size(), "only " + waiting + " runs are waiting");
      List<Figure> figures = new ArrayList<>();
      figures.add(Figure.of("Bringing " + waiting + " runs to their gates", opening, "s"));
      figures.addAll(idle(worker.process().handle()));
      Fleet.requireBroken(guests);

      // The oldest runs, which have dropped out of the worker's cache and must be replayed.
      Samples crowded = new Samples();
      for (int index = 0; index < approvals; index++) {
        crowded.add(approve(worker, runs.get(index), guests.get(index)));
      }
      figures.add(Figure.median("Approval, 1 run waiting", alone, "s"));
      figures.add(Figure.median("Approval, " + waiting + " runs waiting", crowded, "s"));
      figures.add(Figure.ratio("Approval, " + waiting + " / 1", crowded, alone).atMost(1));
      return figures;
    }
  }

  private Samples approveAlone(Worker worker, int count) {
    Samples seconds = new Samples();
    for (GuestCluster guest : bench.fleet().take(count)) {
      seconds.add(approve(worker, open(worker, List.of(guest)).get(0), guest));
    }
    return seconds;
  }

  private static List<String> open(Worker worker, List<GuestCluster> guests) {
    List<String> runs = new ArrayList<>();
    for (List<Key> group : Lists.partition(Fleet.keys(guests), ALERTS_PER_WEBHOOK)) {
      runs.addAll(worker.alert(Alerts.conflicts(group)));
    }
    runs.forEach(run -> worker.await(run, AT_GATE, Duration.ofMillis(200)));
    return runs;
  }

  /** The time until the run has counted the approval. The fix that follows is checked, untimed. */
  private static double approve(Worker worker, String run, GuestCluster guest) {
    String digest = worker.get("/runs/" + run).at("/gate/digest").asText();
    double seconds = Samples.time(() -> worker.approve(run, digest));
    worker.awaitFixed(run, FixMeasure.PAUSE);
    Fleet.requireFixed(List.of(guest));
    return seconds;
  }

  private List<Figure> idle(ProcessHandle worker) {
    Samples megabytes = new Samples();
    Samples percent = new Samples();
    double total = 0;
    for (int slice = 0; slice < SLICES; slice++) {
      double before = CpuMeter.seconds(worker);
      double seconds = Samples.time(() -> Pace.DEMO.sleep(SLICE));
      double share = 100 * (CpuMeter.seconds(worker) - before) / seconds;
      percent.add(share);
      total += share;
      megabytes.add(residentMegabytes(worker));
    }
    return List.of(
        Figure.of("Resident memory, highest", megabytes.most(), "MB").atMost(512),
        Figure.of("Idle CPU, mean with the scan", total / SLICES, "% of a core").atMost(2),
        Figure.median("Idle CPU, median of 5 s", percent, "% of a core"));
  }

  private double residentMegabytes(ProcessHandle process) {
    Shell shell = bench.shell();
    String kibibytes = shell.run(shell.sh("-c", "ps -o rss= -p " + process.pid())).text();
    return Long.parseLong(kibibytes.strip()) * 1024 / 1e6;
  }
}
