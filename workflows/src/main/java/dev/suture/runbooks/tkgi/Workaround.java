package dev.suture.runbooks.tkgi;

import static java.util.Objects.requireNonNull;

import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Evidence;
import dev.suture.plan.Plan;
import dev.suture.plan.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The article's workaround as a plan, for a cluster whose fault is proven. */
record Workaround(
    TkgiCluster cluster, TkgiFacts.Bosh bosh, Placement.Fits placement, boolean manual) {

  static String configName(TkgiCluster cluster) {
    return "suture-aws-hostname-" + cluster.uuid();
  }

  /** Whether a deploy started now would get the fix. */
  boolean prepared() {
    return placement.bareGroups().isEmpty() && !needsRelease();
  }

  Plan plan(List<Evidence> faultEvidence, String script, OsConf osConf) {
    List<Stage> stages = new ArrayList<>();
    if (!prepared()) {
      stages.add(prepare(script, osConf));
    }
    stages.add(upgrade());
    List<Evidence> evidence = new ArrayList<>(faultEvidence);
    for (Addon fix : placement.fixes()) {
      evidence.add(new Evidence("Workaround", "Already in " + fix.describe()));
    }
    if (placement.pinnedBy() != null && !placement.bareGroups().isEmpty()) {
      String reuse = "Using %s, as pinned by %s";
      evidence.add(
          new Evidence(
              "os-conf", reuse.formatted(placement.osConfVersion(), placement.pinnedBy())));
    }
    return Plan.of("deployment/" + cluster.deployment(), evidence, warnings(), stages);
  }

  private boolean needsRelease() {
    return !bosh.usableOsConf().contains(placement.osConfVersion());
  }

  private Stage prepare(String script, OsConf osConf) {
    List<Change> changes = new ArrayList<>();
    List<Check> checks = new ArrayList<>();
    if (needsRelease()) {
      changes.add(Change.of(UploadRelease.of(osConf)));
    }
    if (!placement.bareGroups().isEmpty()) {
      ApplyRuntimeConfig config =
          new ApplyRuntimeConfig(
              configName(cluster),
              cluster.deployment(),
              placement.bareGroups(),
              placement.osConfVersion(),
              script);
      changes.add(Change.of(config));
      checks.add(Check.of(new RuntimeConfigSaved(config)));
    }
    String summary = "Give BOSH the workaround, without changing any VM yet";
    return new Stage("runtime-config", summary, List.of(), changes, checks);
  }

  private Stage upgrade() {
    String name = cluster.name();
    List<ConfigRef> configs = configs();
    FailedUpgrade baseline =
        new FailedUpgrade(
            requireNonNull(bosh.errand()).task(), cluster.description(), bosh.upgradeTasks());
    List<Check> checks = new ArrayList<>();
    checks.add(Check.of(new UpgradeSucceeded(name, cluster.uuid(), configs, baseline)));
    if (bosh.nodes() != null) {
      checks.add(Check.of(new WorkersReady(cluster.deployment(), bosh.nodes().target())));
    }
    String summary = UpgradeCluster.summary(name, cluster.version(), cluster.upgradesTo());
    if (manual) {
      // No wait for the deployment's lock: the operator's own upgrade may be what holds it.
      checks.add(0, Check.of(new UpgradeStarted(name, cluster.uuid(), configs, baseline)));
      return new Stage("upgrade", summary + ", by hand", List.of(), List.of(), checks);
    }
    UpgradeCluster upgrade =
        new UpgradeCluster(
            name, cluster.uuid(), cluster.version(), cluster.upgradesTo(), configs, baseline);
    Check idle = Check.of(new DeploymentIdle(name, cluster.deployment()));
    return new Stage("upgrade", summary, List.of(idle), List.of(Change.of(upgrade)), checks);
  }

  /** The same before and after the first stage, so that the second gate's digest is too. */
  private List<ConfigRef> configs() {
    String own = configName(cluster);
    Map<String, ConfigRef> byName = new TreeMap<>();
    for (Addon fix : placement.fixes()) {
      ConfigRef config = requireNonNull(fix.config());
      byName.put(config.name(), config);
    }
    if (!placement.bareGroups().isEmpty() || byName.containsKey(own)) {
      byName.put(own, new ConfigRef(own, null));
    }
    return List.copyOf(byName.values());
  }

  private List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    warnings.add(
        "The permanent fix is TKGI %s. The vendor prefers it to this workaround."
            .formatted(TkgiVersion.FIRST_FIXED));
    boolean newVersion = !cluster.version().equals(cluster.upgradesTo());
    if (newVersion) {
      warnings.add(
          "This is a real version upgrade, from TKGI %s to %s."
              .formatted(cluster.version(), cluster.upgradesTo()));
    } else {
      warnings.add(
          "An upgrade goes to the control plane's version. TKGI lists none newer than the cluster's, but check that before you approve it.");
    }
    if (!placement.bareGroups().isEmpty()) {
      warnings.add("Once the config is saved, any deploy of this cluster picks it up.");
    }
    if (needsRelease()) {
      warnings.add("An undo keeps the os-conf release, since other deployments may use it.");
    }
    if (alreadyDeployed()) {
      warnings.add(
          "A deploy already had the workaround, so repeating the upgrade may not help. First read /var/vcap/sys/log/pre-start-script/ on a worker.");
    }
    if (bosh.nodes() == null) {
      warnings.add(
          "The cluster has no Kubernetes target, so its nodes are not checked, before or after.");
    }
    return warnings;
  }

  private boolean alreadyDeployed() {
    return prepared()
        && !cluster.upgrading()
        && placement.fixes().stream()
            .map(fix -> requireNonNull(fix.config()).id())
            .allMatch(bosh.deployedConfigs()::contains);
  }
}
