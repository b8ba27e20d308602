package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The Director's read-only view of the clusters. */
final class DeploymentRoutes {
  private final Collection<ServiceInstance> clusters;
  private final TaskStore tasks;

  /** {@code clusters} is a live view. */
  DeploymentRoutes(Collection<ServiceInstance> clusters, TaskStore tasks) {
    this.clusters = clusters;
    this.tasks = tasks;
  }

  void addTo(DirectorFront front) {
    front.read("/deployments", exchange -> Answer.list(clusters.stream().map(this::summary)));
    front.read("/deployments/*", this::manifest);
    front.read("/deployments/*/instances", this::instances);
    front.read("/deployment_configs", this::configs);
  }

  private JsonNode summary(ServiceInstance cluster) {
    ObjectNode json = Json.object().put("name", cluster.deployment()).put("cloud_config", "latest");
    ServiceInstance.TEAMS.forEach(json.putArray("teams")::add);
    json.set("releases", Json.yaml(cluster.manifest()).path("releases"));
    json.putArray("stemcells");
    return json.put("locked", tasks.locked(cluster.deployment()));
  }

  private Answer manifest(Exchange exchange) {
    return Answer.json(200, Json.object().put("manifest", find(exchange.capture()).manifest()));
  }

  private Answer instances(Exchange exchange) {
    ObjectNode errand = Json.object().put("job", "apply-addons").putNull("cid");
    errand.put("id", find(exchange.capture()).uuid()).put("expects_vm", false);
    Stream<JsonNode> vms = find(exchange.capture()).vms().stream().map(Vm::json);
    return Answer.list(Stream.concat(Stream.of(errand), vms));
  }

  /** Ids are numbers here, and strings under {@code /configs}. */
  private Answer configs(Exchange exchange) {
    ServiceInstance cluster = find(exchange.parameter("deployment[]"));
    List<JsonNode> entries = new ArrayList<>();
    for (ConfigStore.Config config : cluster.deployedConfigs()) {
      ObjectNode entry = Json.object().put("id", entries.size() + 1);
      entry.put("deployment", cluster.deployment());
      entry
          .putObject("config")
          .put("id", config.id())
          .put("type", "runtime")
          .put("name", config.name());
      entries.add(entry);
    }
    return Answer.list(entries.stream());
  }

  private ServiceInstance find(String deployment) {
    return clusters.stream()
        .filter(cluster -> cluster.deployment().equals(deployment))
        .findFirst()
        .orElseThrow(
            () -> new BoshError(404, 70_000, "Deployment '" + deployment + "' doesn't exist"));
  }
}
