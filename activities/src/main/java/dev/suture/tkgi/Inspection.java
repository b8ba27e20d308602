package dev.suture.tkgi;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import dev.suture.bosh.Deployments;
import dev.suture.bosh.Director;
import dev.suture.bosh.RuntimeConfig;
import dev.suture.bosh.Task;
import dev.suture.runbooks.tkgi.Addon;
import dev.suture.runbooks.tkgi.ConfigRef;
import dev.suture.runbooks.tkgi.OsConf;
import dev.suture.runbooks.tkgi.TkgiCluster;
import dev.suture.runbooks.tkgi.TkgiFacts;
import dev.suture.runbooks.tkgi.WorkerNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One look at a TKGI installation. What its clusters share is read once, and only if needed. */
final class Inspection {
  private final TkgiTarget target;
  private final Director director;
  private final String script;
  private final Supplier<Shared> shared = Suppliers.memoize(this::readShared);
  private final Supplier<List<TkgiApi.UpgradeTask>> upgradeTasks;

  private record Shared(
      String cpi,
      Map<String, List<String>> teams,
      List<RuntimeConfig> configs,
      List<String> osConfVersions) {}

  /** {@code forApiUpgrade} says whether the plan will need TKGI's list of tasks. */
  Inspection(TkgiTarget target, String script, boolean forApiUpgrade) {
    this.target = target;
    this.director = target.director();
    this.script = script;
    upgradeTasks = forApiUpgrade ? Suppliers.memoize(target.api()::upgradeTasks) : List::of;
  }

  TkgiFacts withBosh(TkgiCluster cluster) {
    String name = cluster.deployment();
    List<Task> tasks = director.tasks().recent(name);
    Optional<Task> errand =
        tasks.stream().filter(task -> ApplyAddons.ranIn(task) && !task.running()).findFirst();
    long errandId = errand.map(Task::id).orElse(0L);
    Optional<Task> laterFailure =
        tasks.stream()
            .filter(Task::isDeploy)
            .findFirst()
            .filter(deploy -> deploy.id() > errandId && deploy.failed());

    JsonNode manifest = director.deployments().manifest(name);
    List<Deployments.Instance> instances = director.deployments().instances(name);
    List<String> teams = shared.get().teams().getOrDefault(name, List.of());
    List<ConfigRef> configs = new ArrayList<>();
    List<Addon> addons = new ArrayList<>(Manifests.addons(manifest, null, script));
    for (RuntimeConfig config : shared.get().configs()) {
      if (config.team() == null || teams.contains(config.team())) {
        ConfigRef ref = new ConfigRef(config.name(), config.id());
        configs.add(ref);
        addons.addAll(Manifests.addons(config.content(), ref, script));
      }
    }
    return new TkgiFacts(
        cluster,
        new TkgiFacts.Bosh(
            shared.get().cpi(),
            errand.map(task -> ApplyAddons.read(task, director)).orElse(null),
            laterFailure.map(Task::describe).orElse(null),
            Manifests.deployment(name, teams, manifest, instances),
            configs,
            addons,
            director.deployments().configIds(name),
            shared.get().osConfVersions(),
            upgradeTaskIds(cluster),
            nodes(cluster, instances)));
  }

  private List<String> upgradeTaskIds(TkgiCluster cluster) {
    return upgradeTasks.get().stream()
        .filter(task -> task.clusters().contains(cluster.name()))
        .map(TkgiApi.UpgradeTask::id)
        .toList();
  }

  private TkgiFacts.@Nullable Nodes nodes(
      TkgiCluster cluster, List<Deployments.Instance> instances) {
    String peer = target.kubernetesTargetOf(cluster.name()).orElse(null);
    if (peer == null) {
      return null;
    }
    // An upgrade takes the cluster's API server down for a while.
    List<WorkerNode> workers =
        cluster.upgrading() ? List.of() : Workers.read(instances, target.kubernetes(peer));
    return new TkgiFacts.Nodes(peer, workers);
  }

  private Shared readShared() {
    return new Shared(
        director.info().cpi(),
        director.deployments().teams(),
        director.configs().all(),
        director.releases().versionsWithJob(OsConf.NAME, OsConf.JOB));
  }
}
