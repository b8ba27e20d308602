package dev.suture.lab.harbor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.StandIn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Issues a Secret for each Certificate and, like cert-manager since 1.7, keeps the labels that it
 * owns in line with the template: it restores one removed by hand, and removes one that is dropped.
 */
@AutoService(StandIn.class)
public final class CertManager implements StandIn {
  public static final Kind CERTIFICATE =
      Kind.namespaced("cert-manager.io/v1", "Certificate", "certificates", "cert");

  /** On a namespace, {@code true}: cert-manager is behind, and does not update its secrets. */
  static final String BEHIND = "lab.suture.dev/cert-manager-behind";

  private static final String ISSUED_FROM = "cert-manager.io/certificate-name";

  /** Takes the place of the managed fields by which the real one knows its own labels. */
  private static final String OWNED_LABELS = "lab.suture.dev/owned-labels";

  private static final Duration REACTION = Duration.ofMillis(1500);

  @Override
  public String standsInFor() {
    return "cert-manager";
  }

  @Override
  public List<Kind> crds() {
    return List.of(CERTIFICATE);
  }

  @Override
  public void start(LabCluster cluster) {
    cluster
        .loop(CERTIFICATE, (key, loop) -> reconcile(cluster, key))
        .alsoOn(cluster.cache(Kind.SECRET), CertManager::certificateOf)
        .alsoOn(cluster.cache(Kind.NAMESPACE), namespace -> certificatesIn(cluster, namespace));
  }

  private static List<Key> certificateOf(JsonNode secret) {
    String name = Json.annotation(secret, ISSUED_FROM);
    return name.isEmpty() ? List.of() : List.of(Key.of(secret).sibling(name));
  }

  private static List<Key> certificatesIn(LabCluster cluster, JsonNode namespace) {
    return cluster.cache(CERTIFICATE).inNamespace(Key.of(namespace).name()).stream()
        .map(Key::of)
        .toList();
  }

  private static void reconcile(LabCluster cluster, Key key) {
    JsonNode certificate = cluster.cache(CERTIFICATE).find(key).orElse(null);
    if (certificate == null) {
      return;
    }
    Key secretKey = key.sibling(certificate.at("/spec/secretName").asText());
    Optional<ObjectNode> secret = cluster.cache(Kind.SECRET).find(secretKey);
    if (secret.isEmpty()) {
      cluster.api().ensure(Kind.SECRET, relabel(issue(secretKey, key), certificate));
    } else if (!Json.same(secret.get(), relabel(secret.get(), certificate))) {
      cluster.pace().sleep(REACTION);
      JsonNode namespace = cluster.api().get(Kind.NAMESPACE, Key.clusterWide(key.namespace()));
      if (!Json.annotation(namespace, BEHIND).equals("true")) {
        cluster
            .cache(CERTIFICATE)
            .find(key)
            .ifPresent(latest -> cluster.api().update(Kind.SECRET, relabel(secret.get(), latest)));
      }
    }
  }

  private static ObjectNode issue(Key secretKey, Key certificate) {
    ObjectNode secret = Json.named(secretKey).put("type", "kubernetes.io/tls");
    secret.withObject("/metadata/annotations").put(ISSUED_FROM, certificate.name());
    ObjectNode data = secret.putObject("stringData").put("tls.key", Lab.SECRET_MARKER);
    data.put("tls.crt", "certificate of " + secretKey.name()).put("ca.crt", "Harbor's authority");
    return secret;
  }

  private static ObjectNode relabel(ObjectNode original, JsonNode certificate) {
    ObjectNode secret = original.deepCopy();
    ObjectNode labels = secret.withObject("/metadata/labels");
    labels.remove(List.of(Json.annotation(secret, OWNED_LABELS).split(",")));
    JsonNode wanted = certificate.at("/spec/secretTemplate/labels");
    wanted.properties().forEach(label -> labels.set(label.getKey(), label.getValue()));
    if (labels.isEmpty()) {
      secret.withObject("/metadata").remove("labels");
    }
    List<String> owned = wanted.propertyStream().map(Map.Entry::getKey).toList();
    secret.withObject("/metadata/annotations").put(OWNED_LABELS, String.join(",", owned));
    return secret;
  }
}
