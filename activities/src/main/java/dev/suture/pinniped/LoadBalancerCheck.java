package dev.suture.pinniped;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.runbooks.pinniped.AwaitLoadBalancers;
import dev.suture.runbooks.pinniped.PinnipedFacts.LoadBalancer;
import dev.suture.targets.Target;
import dev.suture.text.Text;
import java.util.List;
import java.util.Map;

/** A Service that is no longer a load balancer is not waited for. The re-check plans anew. */
final class LoadBalancerCheck implements CheckHandler<AwaitLoadBalancers> {
  @Override
  public Class<AwaitLoadBalancers> type() {
    return AwaitLoadBalancers.class;
  }

  @Override
  public Observation observe(AwaitLoadBalancers spec, Target target, Map<String, String> data) {
    List<String> waiting =
        PinnipedObjects.loadBalancers(KubernetesTarget.of(target)).stream()
            .filter(service -> service.address().isEmpty())
            .map(LoadBalancer::name)
            .filter(spec.services()::contains)
            .toList();
    if (waiting.isEmpty()) {
      return new Observation.Passed("No Service is waiting for an address.");
    }
    return new Observation.Pending(
        "Service " + Text.some(waiting) + " has no address, so a new Job would fail too.");
  }
}
