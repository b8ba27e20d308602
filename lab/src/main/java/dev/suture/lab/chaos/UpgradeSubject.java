package dev.suture.lab.chaos;

import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.clusterapi.Dialect;
import dev.suture.lab.clusterapi.Library;
import dev.suture.lab.clusterapi.WorkloadCluster;
import dev.suture.lab.proxy.Request;
import java.util.List;
import java.util.Map;

/** A workload cluster that is due for its upgrade. */
record UpgradeSubject(Api api, WorkloadCluster cluster) implements Subject {
  static Subject plant(LabCluster supervisor, String namespace) {
    Key key = new Key(namespace, "shop");
    return new UpgradeSubject(
        supervisor.api(), WorkloadCluster.plant(supervisor, Dialect.V1BETA1, key, topology -> {}));
  }

  @Override
  public Map<String, String> parameters() {
    Key key = cluster.key();
    return Map.of(
        "namespace",
        key.namespace(),
        "cluster",
        key.name(),
        "version",
        "v1.33.6",
        "os",
        "ubuntu:24.04");
  }

  @Override
  public Map<String, String> state() {
    return Fields.of(cluster.get());
  }

  @Override
  public boolean isFixed() {
    String wanted = Library.image(Library.NEW_RELEASE, "ubuntu", "24.04");
    return cluster.machineImages().equals(List.of(wanted, wanted));
  }

  @Override
  public void interfere(Write write, Request held) {
    Fields.scribble(api, Dialect.V1BETA1.clusters(), cluster.key());
  }
}
