package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Pace;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** TKGI's upgrades: a deploy, then the errand. It starts one for every request that it gets. */
public final class Broker {
  private static final Duration PICK_UP = Duration.ofMillis(1500);

  private final Deployer deployer;
  private final TaskStore boshTasks;
  private final Journal journal;
  private final Executor threads;
  private final Pace pace;
  private final List<Upgrade> newestFirst = new CopyOnWriteArrayList<>();
  private final Brake beforeStart = new Brake();
  private volatile String version = "1.18.2-build.11";

  /** One of TKGI's tasks. */
  static final class Upgrade {
    private final String id = UUID.randomUUID().toString();
    private final List<ServiceInstance> clusters;
    private volatile String status = "not started";

    private Upgrade(List<ServiceInstance> clusters) {
      this.clusters = clusters;
    }

    JsonNode json() {
      ObjectNode json = Json.object().put("uuid", id).put("type", "UPGRADE").put("status", status);
      for (ServiceInstance cluster : clusters) {
        json.withArray("clusters")
            .addObject()
            .put("cluster_name", cluster.name())
            .put("last_action", cluster.status().action())
            .put("last_action_state", cluster.status().state());
      }
      return json;
    }
  }

  Broker(Deployer deployer, TaskStore boshTasks, Journal journal, Executor threads, Pace pace) {
    this.deployer = deployer;
    this.boshTasks = boshTasks;
    this.journal = journal;
    this.threads = threads;
    this.pace = pace;
  }

  /** The control plane's version, which is where every upgrade goes. */
  public String version() {
    return version;
  }

  public void setVersion(String controlPlane) {
    version = controlPlane;
  }

  /** Holds an accepted upgrade while its cluster still shows the result of the last one. */
  public Brake beforeStart() {
    return beforeStart;
  }

  /** What {@code tkgi upgrade-cluster} does. It returns at once. */
  public void upgrade(ServiceInstance cluster) {
    accept(List.of(cluster));
  }

  Upgrade accept(List<ServiceInstance> clusters) {
    Upgrade upgrade = new Upgrade(clusters);
    newestFirst.add(0, upgrade);
    clusters.forEach(cluster -> journal.add(Journal.Action.UPGRADE, cluster.name()));
    threads.execute(
        () -> {
          try {
            pace.sleep(PICK_UP);
            beforeStart.pass();
            run(upgrade, pace);
          } catch (CancellationException e) {
            // The lab is stopping.
          }
        });
    return upgrade;
  }

  /** An upgrade in the past. It takes no time, and is not journalled. */
  void backdate(ServiceInstance cluster) {
    Upgrade upgrade = new Upgrade(List.of(cluster));
    newestFirst.add(0, upgrade);
    run(upgrade, Pace.NONE);
  }

  Stream<JsonNode> tasks() {
    return newestFirst.stream().map(Upgrade::json);
  }

  private void run(Upgrade upgrade, Pace speed) {
    upgrade.status = "in progress";
    upgrade.clusters.forEach(cluster -> run(cluster, speed));
    upgrade.status = "done";
  }

  private void run(ServiceInstance cluster, Pace speed) {
    if (boshTasks.locked(cluster.deployment())) {
      cluster.report("failed", "An operation is in progress for this service instance");
      return;
    }
    cluster.report("in progress", "Instance upgrade in progress");
    Deployer.Result result = deployer.deploy(cluster, speed);
    if (result.succeeded()) {
      result = deployer.applyAddons(cluster, speed);
    }
    if (result.succeeded()) {
      cluster.reach(version);
      cluster.report("succeeded", "Instance upgrade completed");
    } else {
      cluster.report("failed", "Failed for bosh task: " + result.task());
    }
  }
}
