package dev.suture.osimage;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.clusterapi.ClusterApi;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.runbooks.osimage.ClusterRolledOut;
import dev.suture.runbooks.osimage.Rollout;
import dev.suture.targets.Target;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Follows the rollout. A failed machine is only reported, since a health check may replace it. */
final class RolloutCheck implements CheckHandler<ClusterRolledOut> {
  @Override
  public Class<ClusterRolledOut> type() {
    return ClusterRolledOut.class;
  }

  @Override
  public Observation observe(ClusterRolledOut check, Target target, Map<String, String> data) {
    KubernetesTarget kubernetes = KubernetesTarget.of(target);
    ClusterApi api = Topology.api(kubernetes);
    Topology topology = Topology.read(kubernetes, api, check.cluster());
    if (topology.cluster().deleting()) {
      return new Observation.Failed("The cluster is being deleted.");
    }
    Optional<String> departure = topology.departureFrom(check.to());
    if (departure.isPresent()) {
      return new Observation.Failed("The Cluster now has " + departure.get() + ".");
    }
    Rollout rollout = new Rollouts(kubernetes, api).read(topology);
    Set<String> outgoing = Set.copyOf(check.baseline());
    String progress = rollout.progress(outgoing);
    Optional<String> awaited = rollout.awaited(outgoing);
    return awaited.isPresent()
        ? new Observation.Pending(progress + "; " + awaited.get())
        : new Observation.Passed(progress + ", and the cluster is healthy");
  }
}
