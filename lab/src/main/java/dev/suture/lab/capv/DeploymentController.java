package dev.suture.lab.capv;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.StandIn;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Rolls out the Deployments of Cluster API providers. As with the default strategy, old pods stay
 * until the new ones are ready, and the old status stays for a moment after a change. Pods belong
 * straight to the Deployment: there are no ReplicaSets.
 */
@AutoService(StandIn.class)
public final class DeploymentController implements StandIn {
  private static final String PROVIDER_LABEL = "cluster.x-k8s.io/provider";
  private static final String HASH_LABEL = "pod-template-hash";
  private static final Duration REACTION = Duration.ofMillis(600);

  @Override
  public String standsInFor() {
    return "the Deployment controller";
  }

  @Override
  public void start(LabCluster cluster) {
    cluster.use(Kubelet.class);
    cluster
        .loop(Kind.DEPLOYMENT, (key, loop) -> reconcile(cluster, key))
        .alsoOn(cluster.cache(Kind.POD), DeploymentController::owner);
  }

  private static List<Key> owner(JsonNode pod) {
    JsonNode owner = pod.at("/metadata/ownerReferences/0");
    return owner.path("kind").asText().equals("Deployment")
        ? List.of(Key.of(pod).sibling(owner.path("name").asText()))
        : List.of();
  }

  private static void reconcile(LabCluster cluster, Key key) {
    ObjectNode deployment = cluster.cache(Kind.DEPLOYMENT).find(key).orElseGet(Json::object);
    List<ObjectNode> pods = new ArrayList<>();
    for (ObjectNode pod : cluster.cache(Kind.POD).inNamespace(key.namespace())) {
      if (pod.at("/metadata/ownerReferences/0/uid").equals(deployment.at("/metadata/uid"))) {
        pods.add(pod);
      } else if (owner(pod).contains(key)) {
        cluster.api().delete(Kind.POD, Key.of(pod));
      }
    }
    if (!deployment.at("/metadata/labels").has(PROVIDER_LABEL)) {
      return;
    }
    JsonNode generation = deployment.at("/metadata/generation");
    if (!Json.same(generation, deployment.at("/status/observedGeneration"))) {
      cluster.pace().sleep(REACTION);
    }
    if (!deployment.at("/spec/paused").asBoolean()) {
      roll(cluster.api(), deployment, pods);
    }
    ObjectNode status = status(deployment, pods);
    if (!Json.same(status, deployment.path("status"))) {
      cluster.api().setStatus(Kind.DEPLOYMENT, deployment, status);
    }
  }

  private static void roll(Api api, JsonNode deployment, List<ObjectNode> pods) {
    int replicas = deployment.at("/spec/replicas").asInt();
    List<ObjectNode> current = pods.stream().filter(pod -> isCurrent(pod, deployment)).toList();
    for (int index = current.size(); index < replicas; index++) {
      api.ensure(Kind.POD, pod(deployment, index));
    }
    if (current.stream().filter(DeploymentController::isReady).count() >= replicas) {
      pods.stream()
          .filter(pod -> !isCurrent(pod, deployment))
          .forEach(pod -> api.delete(Kind.POD, Key.of(pod)));
    }
  }

  private static ObjectNode pod(JsonNode deployment, int index) {
    Key key = Key.of(deployment);
    ObjectNode pod = Json.named(key.sibling(key.name() + "-" + hash(deployment) + "-" + index));
    ObjectNode labels = deployment.at("/spec/template/metadata/labels").deepCopy();
    pod.withObject("/metadata").set("labels", labels.put(HASH_LABEL, hash(deployment)));
    pod.withArray("/metadata/ownerReferences")
        .addObject()
        .put("apiVersion", "apps/v1")
        .put("kind", "Deployment")
        .put("name", key.name())
        .put("uid", deployment.at("/metadata/uid").asText());
    ObjectNode spec = deployment.at("/spec/template/spec").deepCopy();
    // With no process to stop, a deleted pod can go at once.
    spec.put("nodeName", Kubelet.NODE).put("terminationGracePeriodSeconds", 0);
    return pod.set("spec", spec);
  }

  private static ObjectNode status(JsonNode deployment, List<ObjectNode> pods) {
    ObjectNode status = Json.object();
    status.set("observedGeneration", deployment.at("/metadata/generation"));
    long ready = pods.stream().filter(DeploymentController::isReady).count();
    long updated = pods.stream().filter(pod -> isCurrent(pod, deployment)).count();
    putUnlessZero(status, "replicas", pods.size());
    putUnlessZero(status, "updatedReplicas", updated);
    putUnlessZero(status, "readyReplicas", ready);
    putUnlessZero(status, "availableReplicas", ready);
    return status;
  }

  private static void putUnlessZero(ObjectNode status, String field, long count) {
    if (count != 0) {
      status.put(field, count);
    }
  }

  private static boolean isCurrent(JsonNode pod, JsonNode deployment) {
    return pod.at("/metadata/labels").path(HASH_LABEL).asText().equals(hash(deployment));
  }

  private static boolean isReady(JsonNode pod) {
    return Json.isTrue(pod, "Ready");
  }

  private static String hash(JsonNode deployment) {
    String template =
        deployment.at("/metadata/uid").asText() + deployment.at("/spec/template/spec");
    return Integer.toHexString(template.hashCode());
  }
}
