package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.bosh.ServiceInstance.Variant;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Pace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Director's deploys and errands. What they do depends on the configs stored at the time. */
public final class Deployer {
  private static final Duration INSTANCE_UPDATE = Duration.ofMillis(1500);
  private static final Duration ERRAND = Duration.ofMillis(1500);

  /** A script that comes over the network is never run on this machine. It is judged by these. */
  private static final List<String> PARTS_OF_A_FIX =
      List.of(
          "/latest/meta-data/hostname",
          "kubelet/bin/kubelet_ctl",
          "kube-proxy/bin/kube_proxy_ctl",
          "eth0",
          "host ",
          "sed ");

  private final TaskStore tasks;
  private final ConfigStore configs;
  private final ReleaseStore releases;
  private final Kubelets kubelets;
  private final Brake beforeWorkers = new Brake();

  /** How a task went. */
  public record Result(long task, boolean succeeded) {}

  Deployer(TaskStore tasks, ConfigStore configs, ReleaseStore releases, Kubelets kubelets) {
    this.tasks = tasks;
    this.configs = configs;
    this.releases = releases;
    this.kubelets = kubelets;
  }

  /** Holds a deploy, with its lock, once it has read its configs. */
  public Brake beforeWorkers() {
    return beforeWorkers;
  }

  /** What {@code bosh deploy} does. Returns when the task has ended. */
  public Result deploy(ServiceInstance cluster, Pace pace) {
    DirectorTask task = tasks.create("create deployment", cluster.deployment());
    return new Result(task.id(), task.perform(() -> update(cluster, task, pace)));
  }

  private String update(ServiceInstance cluster, DirectorTask task, Pace pace) {
    List<ConfigStore.Config> read =
        configs.allCurrent().stream()
            .filter(
                config -> config.team() == null || ServiceInstance.TEAMS.contains(config.team()))
            .toList();
    Map<String, Map<String, JsonNode>> jobs =
        DeployPlanner.plan(Json.yaml(cluster.manifest()), ServiceInstance.TEAMS, read, releases);
    List<Vm> vms = cluster.vms();
    for (Vm vm : vms) {
      JsonNode preStart = jobs.getOrDefault(vm.group(), Map.of()).get("pre-start-script");
      String script = preStart == null ? null : preStart.at("/properties/script").asText();
      String instance = vm.group() + "/" + vm.id();
      task.step(
          "Updating instance",
          instance,
          vms.indexOf(vm) + 1,
          vms.size(),
          () -> restart(cluster, vm, script, pace));
    }
    cluster.persist(read);
    return "/deployments/" + cluster.deployment();
  }

  private void restart(ServiceInstance cluster, Vm vm, @Nullable String script, Pace pace) {
    if (vm.linuxWorker()) {
      beforeWorkers.pass();
    }
    pace.sleep(INSTANCE_UPDATE);
    if (script != null && (!script.startsWith("#!") || vm.group().startsWith("windows"))) {
      throw BoshError.inTask(
          450_001, "1 of 3 pre-start scripts failed. Failed Jobs: pre-start-script.");
    }
    cluster.reinstall(vm, script != null && PARTS_OF_A_FIX.stream().allMatch(script::contains));
    if (vm.linuxWorker()) {
      kubelets.start(vm, cluster.hasEc2Name(vm));
    }
  }

  /** The task ends {@code done} whether the errand passed or not. */
  Result applyAddons(ServiceInstance cluster, Pace pace) {
    String description = "run errand apply-addons from deployment " + cluster.deployment();
    DirectorTask task = tasks.create(description, cluster.deployment());
    String stderr = errandError(cluster);
    boolean passed = stderr.isEmpty();
    task.perform(
        () -> {
          task.step("Running errand", "apply-addons", 1, 1, () -> pace.sleep(ERRAND));
          ObjectNode result = Json.object().put("errand_name", "apply-addons");
          result.putObject("instance").put("group", "apply-addons").put("id", cluster.uuid());
          result.put("exit_code", passed ? 0 : 1).put("stderr", stderr);
          task.addResult(result.put("stdout", "Deploying with token " + Lab.SECRET_MARKER + "\n"));
          return passed
              ? "1 succeeded, 0 errored, 0 canceled"
              : "0 succeeded, 1 errored, 0 canceled";
        });
    return new Result(task.id(), passed);
  }

  private static String errandError(ServiceInstance cluster) {
    String trace = "+ kubectl --token " + Lab.SECRET_MARKER + " rollout status\n";
    if (cluster.is(Variant.OTHER_ERRAND_FAILURE)) {
      return trace + "error: deployment \"metrics-server\" exceeded its progress deadline\n";
    }
    // One node that takes pods is enough for coredns.
    boolean scheduled =
        cluster.vms().stream().filter(Vm::linuxWorker).anyMatch(cluster::hasEc2Name);
    return scheduled && !cluster.is(Variant.COREDNS_BROKEN)
        ? ""
        : trace + "error: deployment \"coredns\" exceeded its progress deadline\n";
  }
}
