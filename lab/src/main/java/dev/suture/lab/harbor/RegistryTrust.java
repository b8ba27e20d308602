package dev.suture.lab.harbor;

import static dev.suture.lab.cluster.ClusterApiKinds.CLUSTER;
import static dev.suture.lab.cluster.ClusterApiKinds.CONTROL_PLANE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.cluster.ClusterApiKinds;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.StandIn;
import java.util.List;

/** Keeps a cluster rolling for as long as its registry's internal secrets carry the trust label. */
@AutoService(StandIn.class)
public final class RegistryTrust implements StandIn {
  /** On a Cluster: the namespace of the Harbor that it trusts. */
  static final String TRUSTS = "lab.suture.dev/trusts-harbor";

  @Override
  public String standsInFor() {
    return "the rollout of clusters that trust Harbor";
  }

  @Override
  public List<Kind> crds() {
    return ClusterApiKinds.all();
  }

  @Override
  public void start(LabCluster cluster) {
    cluster
        .loop(CLUSTER, (key, loop) -> reconcile(cluster, key))
        .alsoOn(cluster.cache(Kind.SECRET), secret -> trusting(cluster, secret));
  }

  static Key controlPlaneOf(Key guest) {
    return guest.sibling(guest.name() + "-control-plane");
  }

  static boolean isLabelled(JsonNode secret) {
    JsonNode label = secret.at("/metadata/labels").path(HarborPackage.LABEL);
    return label.asText().equals(HarborPackage.LABEL_VALUE);
  }

  private static List<Key> trusting(LabCluster cluster, JsonNode secret) {
    return cluster.cache(CLUSTER).all().stream()
        .filter(guest -> Json.annotation(guest, TRUSTS).equals(Key.of(secret).namespace()))
        .map(Key::of)
        .toList();
  }

  private static void reconcile(LabCluster cluster, Key key) {
    JsonNode guest = cluster.cache(CLUSTER).find(key).orElseGet(Json::object);
    String harbor = Json.annotation(guest, TRUSTS);
    if (harbor.isEmpty()) {
      return;
    }
    boolean rolling =
        cluster.cache(Kind.SECRET).inNamespace(harbor).stream()
            .filter(secret -> !Key.of(secret).name().equals(HarborPackage.PUBLIC_SECRET))
            .anyMatch(RegistryTrust::isLabelled);
    if (guest.has("status") && Json.isTrue(guest, "Ready") != rolling) {
      return;
    }
    ObjectNode counted = status(rolling, "Ready", "MachinesSpecUpToDate");
    counted.put("replicas", rolling ? 2 : 1).put("updatedReplicas", 1).put("readyReplicas", 1);
    JsonNode controlPlane = cluster.api().get(CONTROL_PLANE, controlPlaneOf(key));
    cluster.api().setStatus(CONTROL_PLANE, controlPlane, counted);
    cluster.api().setStatus(CLUSTER, guest, status(rolling, "Ready", "ControlPlaneReady"));
  }

  private static ObjectNode status(boolean rolling, String... types) {
    ObjectNode status = Json.object().put("observedGeneration", 1);
    ArrayNode conditions = status.putArray("conditions");
    for (String type : types) {
      ObjectNode condition = conditions.addObject().put("type", type);
      condition.put("status", rolling ? "False" : "True").put("lastTransitionTime", Json.now());
      if (rolling) {
        condition.put("severity", "Warning").put("reason", "RollingUpdateInProgress");
        condition.put("message", "Rolling 1 replicas with outdated spec (1 replicas up to date)");
      }
    }
    return status;
  }
}
