package dev.suture.capv;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.runbooks.capv.AwaitVSphereCluster;
import dev.suture.targets.Target;
import java.util.Map;
import java.util.Optional;

/** Reads whether a VSphereCluster is ready. */
final class VSphereClusterCheck implements CheckHandler<AwaitVSphereCluster> {
  @Override
  public Class<AwaitVSphereCluster> type() {
    return AwaitVSphereCluster.class;
  }

  @Override
  public Observation observe(AwaitVSphereCluster spec, Target target, Map<String, String> data) {
    String subject = "VSphereCluster " + spec.namespace() + "/" + spec.name();
    Optional<KubeObject> cluster =
        KubernetesTarget.of(target)
            .find(CapvInspection.VSPHERE_CLUSTERS, spec.namespace(), spec.name());
    if (cluster.isEmpty()) {
      return new Observation.Failed(subject + " was deleted or moved before it was seen ready.");
    }
    return cluster.get().flag("/status/ready")
        ? new Observation.Passed(subject + " is ready.")
        : new Observation.Pending(subject + " is not ready.");
  }
}
