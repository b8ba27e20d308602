package dev.suture.lab.bootstrap;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.ClusterApiKinds;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import java.util.List;

/** The Supervisor's objects for a guest cluster, during its upgrade or once it is done. */
record UpgradeObjects(Key key) {
  static final String RELEASE = "v1.23.15---vmware.1-tkg.4";
  static final String PACKAGE_VERSION = "0.41.5+vmware.1-tkg.1";

  private static final String OLD_VERSION = "v1.22.9+vmware.1";
  private static final String NEW_VERSION = "v1.23.15+vmware.1";

  Key packageKey() {
    return key.sibling(key.name() + "-kapp-controller");
  }

  Key controlPlaneKey() {
    return key.sibling(key.name() + "-control-plane");
  }

  Key oldMachineKey() {
    return key.sibling(controlPlaneKey().name() + "-8kq2d");
  }

  Key newMachineKey() {
    return key.sibling(controlPlaneKey().name() + "-x7m4t");
  }

  ObjectNode bootstrap() {
    ObjectNode bootstrap = member(key);
    ObjectNode spec = bootstrap.putObject("spec").put("paused", false);
    spec.putObject("kapp").put("refName", KappControllerPackage.REF_NAME + "." + PACKAGE_VERSION);
    return bootstrap;
  }

  ObjectNode cluster(boolean done) {
    ObjectNode cluster = member(key);
    cluster.withObject("/metadata/labels").put("run.tanzu.vmware.com/tkr", RELEASE);
    cluster
        .withObject("/spec/topology")
        .put("class", "tanzukubernetescluster")
        .put("version", NEW_VERSION);
    cluster
        .withObject("/spec/controlPlaneRef")
        .put("apiVersion", ClusterApiKinds.CONTROL_PLANE.apiVersion())
        .put("kind", ClusterApiKinds.CONTROL_PLANE.name())
        .put("name", controlPlaneKey().name());
    ObjectNode status =
        status(cluster, done, "RollingUpdateInProgress", "Ready", "ControlPlaneReady");
    status.put("phase", "Provisioned");
    return cluster;
  }

  ObjectNode controlPlane(boolean done) {
    ObjectNode controlPlane = member(controlPlaneKey());
    controlPlane.putObject("spec").put("replicas", 1).put("version", NEW_VERSION);
    status(
            controlPlane,
            done,
            "RollingUpdateInProgress",
            "Ready",
            "MachinesReady",
            "MachinesSpecUpToDate")
        .put("version", done ? NEW_VERSION : OLD_VERSION)
        .put("replicas", done ? 1 : 2)
        .put("readyReplicas", 1)
        .put("updatedReplicas", 1)
        .put("unavailableReplicas", done ? 0 : 1);
    return controlPlane;
  }

  ObjectNode oldMachine() {
    return machine(oldMachineKey(), OLD_VERSION, true);
  }

  ObjectNode newMachine(boolean running) {
    return machine(newMachineKey(), NEW_VERSION, running);
  }

  private ObjectNode machine(Key name, String version, boolean running) {
    ObjectNode machine = member(name);
    machine.withObject("/metadata/labels").put(ClusterApiKinds.CONTROL_PLANE_LABEL, "");
    machine.putObject("spec").put("clusterName", key.name()).put("version", version);
    ObjectNode status = status(machine, running, "NodeProvisioning", "NodeHealthy");
    status.put("phase", running ? "Running" : "Provisioned");
    if (running) {
      status.putObject("nodeRef").put("kind", "Node").put("name", name.name());
    }
    return machine;
  }

  private ObjectNode member(Key name) {
    ObjectNode object = Json.named(name);
    object.withObject("/metadata/labels").put(ClusterApiKinds.CLUSTER_NAME_LABEL, key.name());
    return object;
  }

  private static ObjectNode status(
      ObjectNode object, boolean good, String reason, String... types) {
    ObjectNode status = object.putObject("status").put("observedGeneration", 1);
    ArrayNode conditions = status.putArray("conditions");
    for (String type : List.of(types)) {
      ObjectNode condition = conditions.addObject().put("type", type);
      condition.put("status", good ? "True" : "False").put("lastTransitionTime", Json.now());
      if (!good) {
        condition.put("severity", "Warning").put("reason", reason);
      }
    }
    return status;
  }
}
