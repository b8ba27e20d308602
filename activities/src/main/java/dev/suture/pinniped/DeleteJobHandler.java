package dev.suture.pinniped;

import static dev.suture.pinniped.PinnipedObjects.JOBS;

import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.WriteContext;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Right;
import dev.suture.kubernetes.Rights;
import dev.suture.kubernetes.WriteMode;
import dev.suture.plan.Assurance;
import dev.suture.plan.Receipt;
import dev.suture.runbooks.pinniped.DeleteJob;
import dev.suture.targets.Target;
import java.util.Optional;

/** Deletes the one Job that the plan named. A repeat finds it gone, and spares its successor. */
final class DeleteJobHandler implements ChangeHandler<DeleteJob> {
  @Override
  public Class<DeleteJob> type() {
    return DeleteJob.class;
  }

  @Override
  public Assurance preflight(DeleteJob spec, Target target) {
    KubernetesTarget cluster = KubernetesTarget.of(target);
    Rights.require(cluster, Right.onObject(JOBS, spec.namespace(), spec.name(), "delete"));
    Optional<KubeObject> job = find(spec, cluster);
    job.ifPresent(failed -> cluster.delete(JOBS, failed, WriteMode.DRY_RUN));
    return job.isPresent() ? Assurance.DRY_RUN_PASSED : Assurance.PERMISSION_ONLY;
  }

  @Override
  public Receipt apply(DeleteJob spec, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    Optional<KubeObject> job = find(spec, cluster);
    if (job.isEmpty()) {
      // A deletion leaves nowhere to put a mark, so one that may be ours is counted as ours.
      return context.uncertain()
          ? Receipt.written()
          : Receipt.found("Somebody else had deleted the Job already.");
    }
    return context.write(
        () -> {
          cluster.delete(JOBS, job.get(), WriteMode.REAL);
          return Receipt.written();
        });
  }

  private static Optional<KubeObject> find(DeleteJob spec, KubernetesTarget cluster) {
    return cluster
        .find(JOBS, spec.namespace(), spec.name())
        .filter(job -> job.uid().equals(spec.uid()));
  }
}
