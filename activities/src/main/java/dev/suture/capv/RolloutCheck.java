package dev.suture.capv;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.runbooks.capv.AwaitRollout;
import dev.suture.targets.Target;
import java.util.Map;
import java.util.Optional;

/** Follows a rollout as {@code kubectl rollout status} does, and gives up on a hopeless pod. */
final class RolloutCheck implements CheckHandler<AwaitRollout> {
  @Override
  public Class<AwaitRollout> type() {
    return AwaitRollout.class;
  }

  @Override
  public Observation observe(AwaitRollout spec, Target target, Map<String, String> data) {
    KubernetesTarget cluster = KubernetesTarget.of(target);
    KubeObject deployment =
        cluster.get(Deployments.DEPLOYMENTS, spec.namespace(), spec.deployment(), spec.uid());
    String image = Deployments.image(deployment, spec.container());
    if (!image.equals(spec.image())) {
      return new Observation.Failed("Somebody else has set the image to " + image + ".");
    }
    if (!deployment.observed()) {
      return new Observation.Pending("The Deployment controller has not seen the change yet.");
    }
    long wanted = deployment.number("/spec/replicas");
    long updated = deployment.number("/status/updatedReplicas");
    long old = deployment.number("/status/replicas") - updated;
    long available = deployment.number("/status/availableReplicas");
    if (wanted > 0 && updated >= wanted && old == 0 && available >= updated) {
      return new Observation.Passed(
          "%d of %d pods run %s and are available.".formatted(available, wanted, image));
    }
    Optional<String> hopeless =
        Deployments.stuck(
                Deployments.currentPods(cluster, deployment, spec.container()), spec.container())
            .or(() -> outOfTime(deployment));
    if (hopeless.isPresent()) {
      return new Observation.Failed(hopeless.get());
    }
    return new Observation.Pending(
        "Pods: %d of %d updated, %d old.".formatted(updated, wanted, old));
  }

  private static Optional<String> outOfTime(KubeObject deployment) {
    return deployment
        .condition("Progressing")
        .filter(condition -> condition.reason().equals("ProgressDeadlineExceeded"))
        .map(condition -> "The rollout passed its progress deadline: " + condition.message());
  }
}
