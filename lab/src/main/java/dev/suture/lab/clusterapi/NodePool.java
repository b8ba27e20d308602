package dev.suture.lab.clusterapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.List;

/**
 * The control plane or a machine deployment in a Cluster's topology.
 *
 * @param name empty for the control plane
 * @param spec its entry in the topology
 */
record NodePool(String name, JsonNode spec, JsonNode topology) {
  static final String VARIABLE = "TKR_DATA";
  static final String IMAGE_LABEL = "run.tanzu.vmware.com/os-image";

  /** The control plane comes first. */
  static List<NodePool> of(JsonNode cluster) {
    JsonNode topology = cluster.at("/spec/topology");
    List<NodePool> pools = new ArrayList<>();
    pools.add(new NodePool("", topology.path("controlPlane"), topology));
    for (JsonNode deployment : topology.at("/workers/machineDeployments")) {
      pools.add(new NodePool(deployment.path("name").asText(), deployment, topology));
    }
    return pools;
  }

  boolean isControlPlane() {
    return name.isEmpty();
  }

  int replicas() {
    return spec.path("replicas").asInt(1);
  }

  String version() {
    return topology.path("version").asText();
  }

  /** The labels of the image that was resolved for a Kubernetes version, or a missing node. */
  JsonNode resolved(String kubernetesVersion) {
    JsonNode own = variable(spec.at("/variables/overrides"));
    JsonNode data = own.isMissingNode() ? variable(topology.path("variables")) : own;
    return data.path("value").path(kubernetesVersion).path("labels");
  }

  String image() {
    return resolved(version()).path(IMAGE_LABEL).asText();
  }

  static JsonNode variable(JsonNode variables) {
    return variables
        .valueStream()
        .filter(variable -> variable.path("name").asText().equals(VARIABLE))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }
}
