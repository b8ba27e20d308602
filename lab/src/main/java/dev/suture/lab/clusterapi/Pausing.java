package dev.suture.lab.clusterapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;

/** A Cluster is paused when its release changes, until its packages have been updated. */
final class Pausing {
  private static final String ANNOTATION = "tkg.tanzu.vmware.com/paused";

  private Pausing() {}

  /** The webhook's half. */
  static void review(JsonNode old, ObjectNode cluster) {
    String before = Resolver.releaseOf(old);
    String after = Resolver.releaseOf(cluster);
    if (!before.isEmpty() && !before.equals(after)) {
      cluster.withObject("/spec").put("paused", true);
      cluster.withObject("/metadata/annotations").put(ANNOTATION, after);
    }
  }

  static boolean isForPackages(JsonNode cluster) {
    return !Json.annotation(cluster, ANNOTATION).isEmpty();
  }

  /** The ClusterBootstrap controller's half, as a merge patch. */
  static ObjectNode resume() {
    ObjectNode patch = Json.object();
    patch.withObject("/spec").putNull("paused");
    patch.withObject("/metadata/annotations").putNull(ANNOTATION);
    return patch;
  }
}
