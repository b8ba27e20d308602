package dev.suture.tkgi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.bosh.Call;
import dev.suture.bosh.Reply;
import dev.suture.bosh.Session;
import dev.suture.json.Json;
import dev.suture.runbooks.tkgi.TkgiCluster;
import dev.suture.targets.TargetException;
import dev.suture.text.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * TKGI's API, as a client published for PKS 1.7 describes it. Unknown fields and values are let
 * through. Every method throws {@link TargetException}, and none retries.
 */
final class TkgiApi implements AutoCloseable {
  private static final String MOST_TASKS = "1000";
  private static final Pattern OWN_COMPONENT = Pattern.compile("(?i).*(pks|tkgi).*");

  private final Session session;

  /** One of TKGI's own tasks. It is {@code done} whether its clusters succeeded or not. */
  record UpgradeTask(String id, String status, List<String> clusters) {
    static UpgradeTask of(JsonNode json) {
      List<String> clusters =
          json.path("clusters").valueStream().map(c -> c.path("cluster_name").asText()).toList();
      return new UpgradeTask(
          json.path("uuid").asText(""), json.path("status").asText(""), clusters);
    }

    boolean cancelled() {
      return status.startsWith("cancel");
    }

    boolean ended() {
      return status.equals("done") || cancelled();
    }
  }

  TkgiApi(TkgiSettings settings, Path folder) {
    session =
        new Session(
            "The TKGI API",
            () -> settings.access(folder),
            (access, anonymous) -> Optional.of(settings.uaaUrl()));
  }

  List<TkgiCluster> clusters() {
    return session
        .send(Call.get("v1", "clusters"))
        .json()
        .valueStream()
        .map(TkgiApi::parse)
        .toList();
  }

  TkgiCluster cluster(String name) {
    Reply reply = session.send(Call.get("v1", "clusters", name));
    if (reply.status() == 404) {
      List<String> names = clusters().stream().map(TkgiCluster::name).toList();
      throw TargetException.refused(
          "TKGI shows this client an "
              + BadInputException.unknown("cluster", name, names).getMessage());
    }
    return parse(reply.json());
  }

  /** The very cluster that a plan named. */
  TkgiCluster cluster(String name, String uuid) {
    TkgiCluster cluster = cluster(name);
    if (!cluster.uuid().equals(uuid)) {
      throw TargetException.refused("Cluster " + name + " was replaced after the plan was made.");
    }
    return cluster;
  }

  List<UpgradeTask> upgradeTasks() {
    return session
        .send(Call.get("v1", "tasks").with("limit", MOST_TASKS))
        .json()
        .valueStream()
        .filter(task -> task.path("type").asText("UPGRADE").equalsIgnoreCase("UPGRADE"))
        .map(UpgradeTask::of)
        .toList();
  }

  /** Empty once TKGI has forgotten it. */
  Optional<UpgradeTask> task(String id) {
    Reply reply = session.send(Call.get("v1", "tasks", id));
    return reply.status() == 404 ? Optional.empty() : Optional.of(UpgradeTask.of(reply.json()));
  }

  /** Each call that lands starts an upgrade. {@code PATCH /v1/clusters/NAME} would be a resize. */
  UpgradeTask upgrade(String cluster) {
    ObjectNode body = Json.object();
    body.putArray("clusters").add(cluster);
    return UpgradeTask.of(session.send(Call.of("PATCH", "v1", "clusters").json(body)).json());
  }

  /** What keeps the client from upgrading a cluster that it can see. Empty if UAA does not say. */
  Optional<List<String>> missingRights() {
    return session
        .scopes()
        .map(
            scopes ->
                scopes.contains("pks.clusters.admin") || scopes.contains("pks.clusters.manage"))
        .map(allowed -> allowed ? List.of() : List.of("the scope pks.clusters.admin"));
  }

  private static TkgiCluster parse(JsonNode json) {
    String version = json.path("pks_version").asText("");
    String upgradesTo =
        json.path("available_upgrades")
            .valueStream()
            .filter(TkgiApi::isOfTkgiItself)
            .map(upgrade -> upgrade.path("version").asText(""))
            .findFirst()
            .orElse(version);
    return new TkgiCluster(
        json.path("name").asText(""),
        json.path("uuid").asText(""),
        json.path("last_action").asText(""),
        json.path("last_action_state").asText(""),
        json.path("last_action_description").asText(""),
        version,
        upgradesTo);
  }

  /** The components' names are not documented, so the form of TKGI's versions counts too. */
  private static boolean isOfTkgiItself(JsonNode upgrade) {
    return OWN_COMPONENT.matcher(upgrade.path("component").asText()).matches()
        || upgrade.path("version").asText().contains("-build.");
  }

  @Override
  public void close() {
    session.close();
  }
}
