package dev.suture.tkgi;

import dev.suture.bosh.Director;
import dev.suture.bosh.Task;
import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.runbooks.tkgi.ConfigRef;
import dev.suture.runbooks.tkgi.TkgiCluster;
import dev.suture.runbooks.tkgi.UpgradeSucceeded;
import dev.suture.targets.Target;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The cluster still says {@code failed} for a while after the new upgrade is accepted, and tasks
 * say {@code done} when they have failed. So neither is believed alone.
 */
final class UpgradeSucceededHandler implements CheckHandler<UpgradeSucceeded> {
  @Override
  public Class<UpgradeSucceeded> type() {
    return UpgradeSucceeded.class;
  }

  @Override
  public Observation observe(UpgradeSucceeded spec, Target target, Map<String, String> data) {
    TkgiTarget tkgi = TkgiTarget.of(target);
    Director director = tkgi.director();
    // Read from the outside in, so that each reading is at least as new as the one that it
    // explains.
    Optional<TkgiApi.UpgradeTask> request =
        Optional.ofNullable(data.get(UpgradeClusterHandler.TASK)).flatMap(tkgi.api()::task);
    TkgiCluster cluster = tkgi.api().cluster(spec.cluster(), spec.uuid());
    NewTasks tasks = NewTasks.read(cluster, spec.baseline(), director);

    if (tasks.running().isPresent()) {
      return new Observation.Pending(director.tasks().progress(tasks.running().get()));
    }
    if (cluster.busy()) {
      return new Observation.Pending("TKGI reports " + cluster.status());
    }
    if (cluster.upgradeSucceeded()) {
      return confirm(spec, cluster, tasks, director);
    }
    boolean over =
        request
            .map(TkgiApi.UpgradeTask::ended)
            .orElseGet(
                () -> spec.baseline().followedBy(cluster) || failure(tasks, director).isPresent());
    if (!over) {
      return new Observation.Pending("TKGI shows no result of the new upgrade yet");
    }
    if (request.filter(TkgiApi.UpgradeTask::cancelled).isPresent() && tasks.deploy().isEmpty()) {
      return new Observation.Failed("The upgrade was cancelled before it reached the cluster.");
    }
    return new Observation.Failed(
        failure(tasks, director)
            .orElse("The upgrade has ended, and TKGI reports " + cluster.status()));
  }

  private static Observation confirm(
      UpgradeSucceeded spec, TkgiCluster cluster, NewTasks tasks, Director director) {
    Optional<String> failure = failure(tasks, director);
    if (failure.isPresent() || tasks.errand().isEmpty()) {
      return new Observation.Failed(
          "TKGI reports success. " + failure.orElse("But BOSH ran no new deploy and errand."));
    }
    List<String> deployed = director.deployments().configIds(cluster.deployment());
    for (ConfigRef config : spec.configs()) {
      if (!wasDeployed(config, deployed, director)) {
        return new Observation.Failed(
            "The upgrade succeeded, but without runtime config '" + config.name() + "'.");
      }
    }
    return new Observation.Passed(
        "%s is at TKGI %s. Its deploy had the config, and apply-addons passed in BOSH task %d."
            .formatted(cluster.name(), cluster.version(), tasks.errand().get().id()));
  }

  /** Any version counts: a shared config may be edited during the hours that an upgrade takes. */
  private static boolean wasDeployed(ConfigRef config, List<String> deployed, Director director) {
    return director.configs().history(config.name()).stream()
        .anyMatch(version -> deployed.contains(version.id()));
  }

  private static Optional<String> failure(NewTasks tasks, Director director) {
    return tasks
        .deploy()
        .filter(Task::failed)
        .map(deploy -> "The deploy failed. " + director.tasks().failure(deploy))
        .or(
            () ->
                tasks
                    .errand()
                    .map(task -> ApplyAddons.read(task, director))
                    .filter(errand -> !errand.passed())
                    .map(errand -> "apply-addons failed again. " + errand.describe()));
  }
}
