package dev.suture.tkgi;

import dev.suture.bosh.Deployments;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Resource;
import dev.suture.kubernetes.Right;
import dev.suture.kubernetes.Rights;
import dev.suture.runbooks.tkgi.Deployment;
import dev.suture.runbooks.tkgi.WorkerNode;
import dev.suture.runbooks.tkgi.WorkerNode.Standing;
import java.util.Comparator;
import java.util.List;

/** Pairs BOSH's worker VMs with Kubernetes nodes. Their names are no guide: they are the fault. */
final class Workers {
  private static final Resource NODES = new Resource("", "v1", "nodes");
  private static final String TAINT = "node.cloudprovider.kubernetes.io/uninitialized";

  private Workers() {}

  static List<WorkerNode> read(List<Deployments.Instance> instances, KubernetesTarget cluster) {
    List<KubeObject> nodes = cluster.list(NODES, null, "");
    return instances.stream()
        .filter(instance -> Deployment.isLinuxWorker(instance.group()))
        .map(instance -> pair(instance, nodes))
        .toList();
  }

  static List<String> missingRights(KubernetesTarget cluster) {
    return Rights.missing(cluster, Right.of(NODES, null, "list")).stream()
        .map(right -> right + " on target " + cluster.name())
        .toList();
  }

  /** A renamed worker leaves its old node behind for a while, so the healthiest match counts. */
  private static WorkerNode pair(Deployments.Instance worker, List<KubeObject> nodes) {
    String vm = worker.vm().isEmpty() ? worker.group() + "/" + worker.id() : worker.vm();
    return nodes.stream()
        .filter(node -> runsOn(node, worker))
        .map(node -> new WorkerNode(vm, node.name(), standing(node)))
        .max(Comparator.comparing(WorkerNode::standing))
        .orElse(new WorkerNode(vm, "", Standing.MISSING));
  }

  private static boolean runsOn(KubeObject node, Deployments.Instance worker) {
    String providerId = node.text("/spec/providerID");
    return providerId.isEmpty()
        ? worker.id().equals(node.labels().get("bosh.id"))
        : providerId.endsWith("/" + worker.vm());
  }

  private static Standing standing(KubeObject node) {
    boolean tainted =
        node.items("/spec/taints").stream().anyMatch(taint -> taint.text("/key").equals(TAINT));
    if (tainted || node.text("/spec/providerID").isEmpty()) {
      return Standing.UNINITIALIZED;
    }
    return node.isTrue("Ready") ? Standing.READY : Standing.NOT_READY;
  }
}
