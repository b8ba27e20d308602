package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** TKGI's API. */
public final class TkgiFront implements AutoCloseable {
  private static final String[] WRITERS = {"pks.clusters.admin", "pks.clusters.manage"};

  private final HttpsRoutes server;
  private final Uaa uaa;
  private final Map<String, ServiceInstance> clusters;
  private final Broker broker;

  TkgiFront(HttpsRoutes server, Uaa uaa, Map<String, ServiceInstance> clusters, Broker broker) {
    this.server = server;
    this.uaa = uaa;
    this.clusters = clusters;
    this.broker = broker;
    route(
        "GET", "/v1/clusters", exchange -> Answer.list(clusters.values().stream().map(this::json)));
    route("GET", "/v1/clusters/*", this::cluster);
    route("PATCH", "/v1/clusters", this::upgrade);
    route("GET", "/v1/tasks", this::tasks);
    route("GET", "/v1/tasks/*", this::task);
  }

  public URI url() {
    return server.url();
  }

  public Uaa uaa() {
    return uaa;
  }

  private void route(String method, String path, Function<Exchange, Answer> handler) {
    server.on(
        method,
        path,
        exchange -> {
          Uaa.Client client = uaa.bearer(exchange).orElse(null);
          if (client == null) {
            return error(401, "Unauthorized");
          }
          boolean mayRead = method.equals("GET") && client.hasAny("pks.clusters.admin.read");
          return mayRead || client.hasAny(WRITERS)
              ? handler.apply(exchange)
              : error(403, "Forbidden");
        });
  }

  private Answer cluster(Exchange exchange) {
    ServiceInstance cluster = clusters.get(exchange.capture());
    return cluster == null ? error(404, "Cluster not found") : Answer.json(200, json(cluster));
  }

  private Answer upgrade(Exchange exchange) {
    List<String> names =
        exchange.json().path("clusters").valueStream().map(JsonNode::asText).toList();
    if (names.isEmpty() || !clusters.keySet().containsAll(names)) {
      return error(404, "Cluster not found");
    }
    return Answer.json(202, broker.accept(names.stream().map(clusters::get).toList()).json());
  }

  private Answer tasks(Exchange exchange) {
    String limit = exchange.parameter("limit");
    return Answer.list(broker.tasks().limit(limit.isEmpty() ? 10 : Long.parseLong(limit)));
  }

  private Answer task(Exchange exchange) {
    return broker
        .tasks()
        .filter(task -> task.path("uuid").asText().equals(exchange.capture()))
        .findFirst()
        .map(task -> Answer.json(200, task))
        .orElse(error(404, "Task not found"));
  }

  private JsonNode json(ServiceInstance cluster) {
    ServiceInstance.Status status = cluster.status();
    ObjectNode json = Json.object().put("name", cluster.name()).put("uuid", cluster.uuid());
    json.put("plan_name", "small").put("pks_version", cluster.version());
    json.put("last_action", status.action()).put("last_action_state", status.state());
    json.put("last_action_description", status.description());
    ArrayNode upgrades = json.putArray("available_upgrades");
    if (!cluster.version().equals(broker.version())) {
      upgrades.addObject().put("component", "pks").put("version", broker.version());
    }
    return json;
  }

  private static Answer error(int status, String message) {
    return Answer.json(status, Json.object().put("body", message));
  }

  @Override
  public void close() {
    server.close();
  }
}
