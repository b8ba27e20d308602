package dev.suture.lab.clusterapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.contract.Subject;
import dev.suture.lab.testing.SharedLab;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A cluster in a namespace of its own, and the request to take it to the article's release. */
record Upgrade(WorkloadCluster cluster) implements Subject {
  static final String RUNBOOK = "os-image-upgrade";
  static final String NOBLE = Library.image(Library.NEW_RELEASE, "ubuntu", "24.04");
  static final String PHOTON = Library.image(Library.NEW_RELEASE, "photon", "5");

  static Upgrade plant(LabCluster lab, Dialect dialect, Consumer<ObjectNode> edit) {
    Key key = new Key(SharedLab.unique("upgrade"), "shop");
    return new Upgrade(WorkloadCluster.plant(lab, dialect, key, edit));
  }

  /** An edit that starts the cluster on the article's release, with this Ubuntu. */
  static Consumer<ObjectNode> onNewRelease(String ubuntu) {
    return topology -> {
      String selector = "os-name=ubuntu,os-version=" + ubuntu;
      topology.put("version", Library.NEW_RELEASE);
      WorkloadCluster.select(topology.path("controlPlane"), selector);
      WorkloadCluster.select(topology.at("/workers/machineDeployments/0"), selector);
    };
  }

  @Override
  public Map<String, String> parameters() {
    return parameters("v1.33.6");
  }

  Map<String, String> parameters(String version) {
    Key key = cluster.key();
    return Map.of(
        "namespace",
        key.namespace(),
        "cluster",
        key.name(),
        "version",
        version,
        "os",
        "ubuntu:24.04");
  }

  @Override
  public Object state() {
    JsonNode now = cluster.get();
    return List.of(
        now.path("spec"),
        now.at("/metadata/labels"),
        now.at("/metadata/annotations"),
        cluster.machineImages());
  }

  @Override
  public void assertFixed() {
    assertThat(Resolver.releaseOf(cluster.get())).isEqualTo(Library.NEW_RELEASE);
    assertThat(cluster.machineImages()).containsExactly(NOBLE, NOBLE);
  }

  @Override
  public void drift() {
    ObjectNode topology = Json.object();
    WorkloadCluster.select(topology.putObject("controlPlane"), "os-name=ubuntu,os-arch=amd64");
    editTopology(topology);
  }

  /** Merges into the topology, and returns once Cluster API has seen it. */
  void editTopology(ObjectNode topology) {
    ObjectNode patch = Json.object();
    patch.putObject("spec").set("topology", topology);
    cluster.merge(patch);
    await().until(cluster::get, SupervisorIT::isObserved);
  }
}
