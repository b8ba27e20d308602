package dev.suture.lab.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.Pace;
import dev.suture.lab.servers.AuditLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What many runs that wait at a gate cost a worker, and whether they slow an approval. Their
 * subjects are ConfigMaps, on an API server that the other measures have left nothing in.
 */
final class WaitingMeasure {
  private static final String AT_GATE = "awaiting-approval";

  /** Together longer than the pauses between scans and between sweeps, so that all are counted. */
  private static final int SLICES = 25;

  private static final Duration SLICE = Duration.ofSeconds(5);

  private final Bench bench;
  private final LabCluster cluster;

  WaitingMeasure(Bench bench) {
    this.bench = bench;
    cluster = bench.lab().startCluster(Measure.WAITING.label());
  }

  List<Figure> take() {
    try (Worker worker = Worker.gated(bench, Measure.WAITING.label(), this::configure)) {
      approveAlone(worker, plant("warm-up", bench.rounds()));
      Samples alone = approveAlone(worker, plant("alone", bench.rounds()));

      List<Key> subjects = plant("crowd", 10 * bench.clusters());
      AuditLog log = cluster.server().auditLog();
      long mark = log.mark();
      List<String> runs = new ArrayList<>();
      double opening = Samples.time(() -> runs.addAll(open(worker, subjects)));
      int waiting = worker.count("&state=" + AT_GATE);
      Bench.require(waiting == subjects.size(), "only " + waiting + " runs are waiting");
      List<Figure> figures = new ArrayList<>();
      figures.add(Figure.of("Bringing " + waiting + " runs to their gates", opening, "s"));
      figures.addAll(idle(worker));
      Bench.require(log.writes(Bench.ACCOUNT, mark).isEmpty(), "a run wrote before its approval");

      // The oldest runs, which have dropped out of the worker's cache and must be replayed.
      Samples crowded = new Samples();
      for (int index = 0; index < bench.rounds(); index++) {
        crowded.add(approve(worker, runs.get(index), subjects.get(index)));
      }
      figures.add(Figure.median("Approval, 1 run waiting", alone, "s"));
      figures.add(Figure.median("Approval, " + waiting + " runs waiting", crowded, "s"));
      figures.add(Figure.ratio("Approval, " + waiting + " / 1", crowded, alone).atMost(1.5));
      return figures;
    }
  }

  private void configure(ObjectNode config) {
    BenchRunbooks.install(bench, BenchRunbooks.DEBUG, cluster, config);
    config
        .withObject("/targets/" + Lab.TARGET + "/kubernetes")
        .put("kubeconfig", cluster.workerKubeconfig().toString());
  }

  private List<Key> plant(String namespace, int count) {
    cluster.api().ensureNamespace(namespace);
    List<Key> keys =
        IntStream.range(0, count).mapToObj(number -> new Key(namespace, "app-" + number)).toList();
    keys.parallelStream().forEach(key -> cluster.api().create(Kind.CONFIG_MAP, debugging(key)));
    return keys;
  }

  private static ObjectNode debugging(Key key) {
    ObjectNode settings = Json.named(key);
    settings.putObject("data").put("logLevel", "debug");
    return settings;
  }

  private Samples approveAlone(Worker worker, List<Key> subjects) {
    Samples seconds = new Samples();
    for (Key subject : subjects) {
      seconds.add(approve(worker, open(worker, List.of(subject)).get(0), subject));
    }
    return seconds;
  }

  private static List<String> open(Worker worker, List<Key> subjects) {
    List<String> runs = worker.alertInBatches(subjects, Alerts::debugLeftOn);
    runs.forEach(run -> worker.await(run, AT_GATE, Duration.ofMillis(200)));
    return runs;
  }

  /** The time until the run has counted the approval. The fix that follows is checked, untimed. */
  private double approve(Worker worker, String run, Key subject) {
    requireLevel(subject, "debug");
    String digest = worker.get("/runs/" + run).at("/gate/digest").asText();
    double seconds = Samples.time(() -> worker.approve("/runs/" + run, digest));
    worker.awaitFixed(run, FixMeasure.PAUSE);
    requireLevel(subject, "info");
    return seconds;
  }

  private void requireLevel(Key subject, String expected) {
    String level = cluster.api().get(Kind.CONFIG_MAP, subject).at("/data/logLevel").asText();
    Bench.require(level.equals(expected), subject + " logs at " + level + ", not " + expected);
  }

  private static List<Figure> idle(Worker worker) {
    ProcessHandle process = worker.process().handle();
    Samples megabytes = new Samples();
    Samples percent = new Samples();
    double total = 0;
    for (int slice = 0; slice < SLICES; slice++) {
      double before = CpuMeter.seconds(process);
      double seconds = Samples.time(() -> Pace.DEMO.sleep(SLICE));
      double share = 100 * (CpuMeter.seconds(process) - before) / seconds;
      percent.add(share);
      total += share;
      megabytes.add(worker.residentMegabytes());
    }
    return List.of(
        Figure.of("Resident memory, highest", megabytes.most(), "MB").atMost(512),
        Figure.of("Idle CPU, mean with the scan", total / SLICES, "% of a core").atMost(2),
        Figure.median("Idle CPU, median of 5 s", percent, "% of a core"));
  }
}
