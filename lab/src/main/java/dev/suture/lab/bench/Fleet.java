package dev.suture.lab.bench;

import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.LabCluster;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Guest clusters with the kapp-controller conflict. Measures share those not yet used up. */
final class Fleet {
  private static final int PER_NAMESPACE = 20;

  private final LabCluster supervisor;
  private final List<GuestCluster> broken = new ArrayList<>();
  private int namespaces;

  Fleet(LabCluster supervisor) {
    this.supervisor = supervisor;
  }

  /** Plants more until this many are broken. */
  void growTo(int count) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    for (int missing = count - broken.size(); missing > 0; missing -= PER_NAMESPACE) {
      IntStream numbers = IntStream.rangeClosed(1, Math.min(missing, PER_NAMESPACE));
      namespaces++;
      names.put("team-" + namespaces, numbers.mapToObj(number -> "cluster-" + number).toList());
    }
    broken.addAll(
        names.entrySet().parallelStream()
            .flatMap(
                each -> GuestCluster.plantAll(supervisor, each.getKey(), each.getValue()).stream())
            .toList());
  }

  /** Broken clusters that no other measure will get. */
  List<GuestCluster> take(int count) {
    growTo(count);
    List<GuestCluster> taken = List.copyOf(broken.subList(0, count));
    broken.subList(0, count).clear();
    requireBroken(taken);
    return taken;
  }

  static List<Key> keys(List<GuestCluster> guests) {
    return guests.stream().map(GuestCluster::key).toList();
  }

  static void requireBroken(List<GuestCluster> guests) {
    Bench.require(
        guests.stream().noneMatch(GuestCluster::isNewNodeRunning),
        "a cluster that should still be broken is not");
  }

  static void requireFixed(List<GuestCluster> guests) {
    Bench.require(
        guests.stream().allMatch(GuestCluster::isNewNodeRunning),
        "a cluster was reported fixed, and its new node is not running");
  }
}
