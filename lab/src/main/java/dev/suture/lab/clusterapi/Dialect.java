package dev.suture.lab.clusterapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.ClusterApiKinds;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import java.util.List;

/** What differs between the versions of Cluster API. A lab cluster serves one of them. */
public enum Dialect {
  V1BETA1("v1beta1"),
  V1BETA2("v1beta2");

  private static final Kind CLUSTER_CLASS =
      Kind.namespaced("cluster.x-k8s.io/v1beta1", "ClusterClass", "clusterclasses", "cc");

  private final String version;

  Dialect(String version) {
    this.version = version;
  }

  public Kind clusters() {
    return ClusterApiKinds.CLUSTER.at(version);
  }

  public Kind machines() {
    return ClusterApiKinds.MACHINE.at(version);
  }

  Kind deployments() {
    return ClusterApiKinds.MACHINE_DEPLOYMENT.at(version);
  }

  Kind controlPlanes() {
    return ClusterApiKinds.CONTROL_PLANE.at(version);
  }

  Kind classes() {
    return CLUSTER_CLASS.at(version);
  }

  List<Kind> kinds() {
    return List.of(clusters(), machines(), deployments(), controlPlanes(), classes());
  }

  Class<? extends Supervisor> standIn() {
    return this == V1BETA1 ? Supervisor.AtV1beta1.class : Supervisor.AtV1beta2.class;
  }

  Key classOf(JsonNode cluster) {
    String pointer = this == V1BETA1 ? "/spec/topology/class" : "/spec/topology/classRef/name";
    return Key.of(cluster).sibling(cluster.at(pointer).asText());
  }

  void setClass(ObjectNode topology, String name) {
    if (this == V1BETA1) {
      topology.put("class", name);
    } else {
      topology.putObject("classRef").put("name", name);
    }
  }

  /** From a ClusterClass's entry for a worker class to its annotations. */
  String workerClassAnnotations() {
    return this == V1BETA1 ? "/template/metadata/annotations" : "/metadata/annotations";
  }

  /** Machines are replaced by surge, so a cluster stays healthy all through an upgrade. */
  ObjectNode clusterStatus(long generation, String pendingReason) {
    ObjectNode status = Json.object().put("observedGeneration", generation);
    status.put("phase", "Provisioned");
    addCondition(status, this == V1BETA1 ? "Ready" : "Available", true);
    ObjectNode topology = addCondition(status, "TopologyReconciled", pendingReason.isEmpty());
    if (!pendingReason.isEmpty()) {
      topology.put("reason", pendingReason);
    }
    return status;
  }

  ObjectNode groupStatus(boolean controlPlane, long replicas, long upToDate, long ready) {
    ObjectNode status = Json.object().put("replicas", replicas).put("readyReplicas", ready);
    if (this == V1BETA2) {
      status.put("upToDateReplicas", upToDate).put("availableReplicas", ready);
      addCondition(status, "Available", true);
      addCondition(status, "RollingOut", upToDate < replicas);
      return status;
    }
    status.put("updatedReplicas", upToDate).put("unavailableReplicas", replicas - ready);
    addCondition(status, "Ready", true);
    if (controlPlane) {
      addCondition(status, "MachinesSpecUpToDate", upToDate == replicas);
    }
    return status;
  }

  private static ObjectNode addCondition(ObjectNode status, String type, boolean holds) {
    ObjectNode condition = status.withArray("conditions").addObject();
    return condition.put("type", type).put("status", holds ? "True" : "False");
  }
}
