package dev.suture.tkgi;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.runbooks.tkgi.TkgiCluster;
import dev.suture.runbooks.tkgi.UpgradeStarted;
import dev.suture.targets.Target;
import java.util.Map;
import java.util.Optional;

/** Looks for traces that last, so an upgrade is noticed even if it ended between two readings. */
final class UpgradeStartedHandler implements CheckHandler<UpgradeStarted> {
  @Override
  public Class<UpgradeStarted> type() {
    return UpgradeStarted.class;
  }

  @Override
  public Observation observe(UpgradeStarted spec, Target target, Map<String, String> data) {
    TkgiTarget tkgi = TkgiTarget.of(target);
    TkgiCluster cluster = tkgi.api().cluster(spec.cluster(), spec.uuid());
    if (spec.baseline().followedBy(cluster)
        || NewTasks.read(cluster, spec.baseline(), tkgi.director()).errand().isPresent()) {
      return new Observation.Passed("A new upgrade has started.");
    }
    Optional<String> drift = FixConfigs.read(spec.configs(), tkgi.director()).drift();
    return drift.isPresent()
        ? new Observation.Failed(drift.get() + " Do not start the upgrade.")
        : new Observation.Pending("Waiting for you to run: " + spec.commands().get(0).toShell());
  }
}
