package dev.suture.kappconflict;

import dev.suture.clusterapi.ClusterApi;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.runbooks.kappconflict.KappConflictFacts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What Cluster API says about the clusters of one namespace or of all, from three lists. */
final class ClusterStates {
  private static final String CONTROL_PLANE_LABEL = "cluster.x-k8s.io/control-plane";

  private final Map<String, KubeObject> clusters = new HashMap<>();
  private final Map<String, List<KubeObject>> machines;
  private final Map<String, List<KubeObject>> controlPlanes;

  private ClusterStates(
      List<KubeObject> clusters, List<KubeObject> machines, List<KubeObject> controlPlanes) {
    clusters.forEach(
        cluster -> this.clusters.put(key(cluster.namespace(), cluster.name()), cluster));
    this.machines = byCluster(machines);
    this.controlPlanes = byCluster(controlPlanes);
  }

  static ClusterStates readAll(KubernetesTarget target) {
    return ClusterApi.discover(target)
        .map(
            api ->
                new ClusterStates(
                    target.listMetadata(api.clusters(), null, ""),
                    target.list(api.machines(), null, CONTROL_PLANE_LABEL),
                    target.list(api.controlPlanes(), null, "")))
        .orElseGet(ClusterStates::none);
  }

  static ClusterStates none() {
    return new ClusterStates(List.of(), List.of(), List.of());
  }

  static KappConflictFacts.ClusterState readOne(
      KubernetesTarget target, String namespace, String cluster) {
    return ClusterApi.discover(target)
        .map(
            api ->
                new ClusterStates(
                    target.find(api.clusters(), namespace, cluster).stream().toList(),
                    target.list(api.machines(), namespace, controlPlaneOf(cluster)),
                    target.list(
                        api.controlPlanes(),
                        namespace,
                        ClusterApi.CLUSTER_NAME_LABEL + "=" + cluster)))
        .orElseGet(ClusterStates::none)
        .of(namespace, cluster);
  }

  static List<KappConflictFacts.Machine> readMachines(
      KubernetesTarget target, String namespace, String cluster) {
    return ClusterApi.discover(target).stream()
        .flatMap(api -> target.list(api.machines(), namespace, controlPlaneOf(cluster)).stream())
        .map(ClusterStates::machine)
        .toList();
  }

  KappConflictFacts.ClusterState of(String namespace, String name) {
    String key = key(namespace, name);
    KubeObject cluster = clusters.get(key);
    return new KappConflictFacts.ClusterState(
        cluster != null,
        cluster != null && cluster.optedOut(),
        machines.getOrDefault(key, List.of()).stream().map(ClusterStates::machine).toList(),
        controlPlanes.getOrDefault(key, List.of()).stream()
            .map(ClusterStates::controlPlane)
            .toList());
  }

  private static String controlPlaneOf(String cluster) {
    return CONTROL_PLANE_LABEL + "," + ClusterApi.CLUSTER_NAME_LABEL + "=" + cluster;
  }

  private static Map<String, List<KubeObject>> byCluster(List<KubeObject> objects) {
    return objects.stream()
        .collect(
            Collectors.groupingBy(
                object ->
                    key(
                        object.namespace(),
                        object.labels().getOrDefault(ClusterApi.CLUSTER_NAME_LABEL, ""))));
  }

  private static String key(String namespace, String cluster) {
    return namespace + "/" + cluster;
  }

  private static KappConflictFacts.Machine machine(KubeObject machine) {
    return new KappConflictFacts.Machine(
        machine.name(), machine.text("/status/phase"), machine.text("/spec/version"));
  }

  private static KappConflictFacts.ControlPlane controlPlane(KubeObject plane) {
    return new KappConflictFacts.ControlPlane(
        plane.name(),
        plane.number("/status/replicas"),
        plane.number("/status/readyReplicas"),
        plane.text("/status/version"),
        plane.text("/spec/version"));
  }
}
