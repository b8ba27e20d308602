package dev.suture.tkgi;

import dev.suture.bosh.Director;
import dev.suture.bosh.Task;
import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.runbooks.tkgi.DeploymentIdle;
import dev.suture.runbooks.tkgi.TkgiCluster;
import dev.suture.targets.Target;
import java.util.Map;
import java.util.Optional;

/** Asks TKGI as well as BOSH, since the lock is free between a deploy and its errand. */
final class DeploymentIdleHandler implements CheckHandler<DeploymentIdle> {
  @Override
  public Class<DeploymentIdle> type() {
    return DeploymentIdle.class;
  }

  @Override
  public Observation observe(DeploymentIdle spec, Target target, Map<String, String> data) {
    TkgiTarget tkgi = TkgiTarget.of(target);
    Optional<String> obstacle = obstacle(tkgi.api().cluster(spec.cluster()), tkgi.director());
    return obstacle.isPresent()
        ? new Observation.Pending(obstacle.get())
        : new Observation.Passed("The deployment is not locked.");
  }

  static Optional<String> obstacle(TkgiCluster cluster, Director director) {
    if (cluster.busy()) {
      return Optional.of("TKGI is working on the cluster: " + cluster.status());
    }
    return director
        .deployments()
        .lockHolder(cluster.deployment())
        .map(task -> "The deployment is locked by BOSH task " + task)
        .or(
            () ->
                director.tasks().recent(cluster.deployment()).stream()
                    .filter(Task::running)
                    .findFirst()
                    .map(task -> "Waiting for " + task.describe()));
  }
}
