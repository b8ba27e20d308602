package dev.suture.osimage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.clusterapi.ClusterApi;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Patch;
import dev.suture.runbooks.osimage.ClusterRef;
import dev.suture.runbooks.osimage.Destination;
import dev.suture.runbooks.osimage.Pool;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A Cluster's {@code spec.topology}, and what the release resolver wrote into the Cluster. */
record Topology(KubeObject cluster) {
  static final String VERSION = "/spec/topology/version";

  /** From a pool to its selector. */
  static final String SELECTOR = "/metadata/annotations/" + Patch.key(Pool.SELECTOR_ANNOTATION);

  private static final String CONTROL_PLANE = "/spec/topology/controlPlane";
  private static final String DEPLOYMENTS = "/spec/topology/workers/machineDeployments";
  private static final String RELEASE_LABEL = "run.tanzu.vmware.com/tkr";

  static ClusterApi api(KubernetesTarget target) {
    return ClusterApi.discover(target)
        .orElseThrow(
            () ->
                new TargetException(
                    Trouble.NOT_SERVED, "Target '" + target.name() + "' has no Cluster API."));
  }

  static Topology read(KubernetesTarget target, ClusterApi api, ClusterRef cluster) {
    return new Topology(
        target.get(api.clusters(), cluster.namespace(), cluster.name(), cluster.uid()));
  }

  String version() {
    return cluster.text(VERSION);
  }

  String release() {
    return cluster.labels().getOrDefault(RELEASE_LABEL, "");
  }

  boolean paused() {
    return cluster.flag("/spec/paused")
        || cluster.annotations().containsKey("cluster.x-k8s.io/paused");
  }

  /** The control plane, then each machine deployment. Empty for a Cluster without a topology. */
  List<Pool> pools() {
    if (version().isEmpty()) {
      return List.of();
    }
    List<Pool> pools = new ArrayList<>(List.of(pool(Pool.CONTROL_PLANE, CONTROL_PLANE)));
    for (int i = 0; i < cluster.items(DEPLOYMENTS).size(); i++) {
      String pointer = DEPLOYMENTS + "/" + i;
      pools.add(pool(cluster.text(pointer + "/name"), pointer));
    }
    return pools;
  }

  /** How the resolver's result differs from the pinned one. Images count where it records them. */
  Optional<String> departureFrom(Destination pinned) {
    if (!release().equals(pinned.release()) || !version().equals(pinned.kubernetesVersion())) {
      return Optional.of(
          "release '%s' at version %s, where the plan has %s at %s"
              .formatted(release(), version(), pinned.release(), pinned.kubernetesVersion()));
    }
    for (Pool pool : pools()) {
      String planned = pinned.images().get(pool.name());
      Optional<String> resolved = pool.resolvedImage();
      if (planned != null && resolved.isPresent() && !resolved.get().equals(planned)) {
        return Optional.of(
            "image %s for %s, where the plan has %s"
                .formatted(resolved.get(), pool.name(), planned));
      }
    }
    return Optional.empty();
  }

  /** By pool, the selector that the ClusterClass gives it. Read only if some pool needs one. */
  Map<String, String> classSelectors(KubernetesTarget target, ClusterApi api) {
    Map<String, String> selectors = new TreeMap<>();
    if (pools().stream().allMatch(pool -> pool.selector() != null)) {
      return selectors;
    }
    String name = firstOf("/spec/topology/classRef/name", "/spec/topology/class");
    String namespace =
        firstOf(
            "/spec/topology/classRef/namespace",
            "/spec/topology/classNamespace",
            "/metadata/namespace");
    KubeObject clusterClass =
        target
            .find(api.clusterClasses(), namespace, name)
            .orElseThrow(
                () ->
                    TargetException.refused(
                        "ClusterClass %s/%s does not exist.".formatted(namespace, name)));
    selectors.put(Pool.CONTROL_PLANE, clusterClass.text("/spec/controlPlane" + SELECTOR));
    for (KubeObject deployment : cluster.items(DEPLOYMENTS)) {
      selectors.put(
          deployment.text("/name"), workerSelector(clusterClass, deployment.text("/class")));
    }
    return selectors;
  }

  private static String workerSelector(KubeObject clusterClass, String workerClass) {
    for (KubeObject worker : clusterClass.items("/spec/workers/machineDeployments")) {
      if (worker.text("/class").equals(workerClass)) {
        // v1beta2 dropped the "template" level.
        return worker.text(worker.json().has("template") ? "/template" + SELECTOR : SELECTOR);
      }
    }
    return "";
  }

  private Pool pool(String name, String pointer) {
    JsonNode pool = cluster.json().at(pointer);
    Pool.Place place =
        new Pool.Place(
            pointer,
            pool.isObject(),
            pool.at("/metadata").isObject(),
            pool.at("/metadata/annotations").isObject());
    Map<String, String> resolved =
        resolvedLabels(pointer + "/variables/overrides")
            .or(() -> resolvedLabels("/spec/topology/variables"))
            .orElse(Map.of());
    return new Pool(name, place, pool.at(SELECTOR).textValue(), resolved);
  }

  /** The variable TKR_DATA has an entry for each Kubernetes version that was ever resolved. */
  private Optional<Map<String, String>> resolvedLabels(String variables) {
    return cluster.items(variables).stream()
        .filter(variable -> variable.text("/name").equals("TKR_DATA"))
        .map(variable -> variable.strings("/value/" + Patch.key(version()) + "/labels"))
        .findFirst();
  }

  private String firstOf(String... pointers) {
    for (String pointer : pointers) {
      if (!cluster.text(pointer).isEmpty()) {
        return cluster.text(pointer);
      }
    }
    return "";
  }
}
