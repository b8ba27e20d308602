package dev.suture.runbooks.osimage;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.suture.json.Json;
import dev.suture.plan.Command;
import java.util.Map;

/**
 * The upgrade as one kubectl command. It is guarded by the Cluster's generation, because a resource
 * version would be out of date before a person had pasted it.
 */
final class ManualPatch {
  private ManualPatch() {}

  static Command command(PatchCluster change) {
    ClusterRef cluster = change.cluster();
    ArrayNode patch = Json.array();
    append(patch, "test", "/metadata/uid", cluster.uid());
    append(patch, "test", "/metadata/generation", change.baseline().generation());
    append(patch, "replace", "/spec/topology/version", change.to().release());
    for (PatchCluster.PoolSelector selector : change.selectors()) {
      Pool.Place place = requireNonNull(change.baseline().places().get(selector.pool()));
      annotate(patch, place, selector.after());
    }
    return Command.of(
        "kubectl",
        "patch",
        ClusterRef.RESOURCE,
        cluster.name(),
        "-n",
        cluster.namespace(),
        "--type=json",
        "-p",
        Json.write(patch));
  }

  private static void annotate(ArrayNode patch, Pool.Place place, String selector) {
    String metadata = place.pointer() + "/metadata";
    Map<String, String> annotations = Map.of(Pool.SELECTOR_ANNOTATION, selector);
    if (place.hasAnnotations()) {
      String key = Pool.SELECTOR_ANNOTATION.replace("/", "~1");
      append(patch, "add", metadata + "/annotations/" + key, selector);
    } else if (place.hasMetadata()) {
      append(patch, "add", metadata + "/annotations", annotations);
    } else if (place.exists()) {
      append(patch, "add", metadata, Map.of("annotations", annotations));
    } else {
      append(patch, "add", place.pointer(), Map.of("metadata", Map.of("annotations", annotations)));
    }
  }

  private static void append(ArrayNode patch, String operation, String path, Object value) {
    patch.addObject().put("op", operation).put("path", path).set("value", Json.tree(value));
  }
}
