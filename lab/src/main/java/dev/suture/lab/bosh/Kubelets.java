package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;

/** Registers workers as nodes, with what AWS's cloud controller would make of their names. */
final class Kubelets {
  private static final Kind NODE = Kind.clusterWide("v1", "Node", "nodes");
  private static final String VPC_DOMAIN = "corp.example.com";
  private static final String EC2_DOMAIN = "ec2.internal";

  private final Api api;

  Kubelets(Api api) {
    this.api = api;
  }

  void start(Vm worker, boolean hasEc2Name) {
    api.delete(NODE, Key.clusterWide(worker.hostname(hasEc2Name ? VPC_DOMAIN : EC2_DOMAIN)));
    if (!hasEc2Name && worker.index() % 2 == 1) {
      // The controller deletes a node that it cannot find at AWS, if it catches it not Ready.
      return;
    }
    ObjectNode node =
        Json.named(Key.clusterWide(worker.hostname(hasEc2Name ? EC2_DOMAIN : VPC_DOMAIN)));
    node.withObject("/metadata/labels").put("bosh.id", worker.id()).put("spec.ip", worker.ip());
    if (hasEc2Name) {
      node.putObject("spec").put("providerID", "aws:///us-east-1a/" + worker.cid());
    } else {
      ObjectNode taint = node.putObject("spec").putArray("taints").addObject();
      taint.put("key", "node.cloudprovider.kubernetes.io/uninitialized");
      taint.put("value", "true").put("effect", "NoSchedule");
    }
    node.set("status", Json.yaml("conditions: [{type: Ready, status: 'True'}]"));
    api.ensure(NODE, node);
  }
}
