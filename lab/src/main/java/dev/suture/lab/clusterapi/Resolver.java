package dev.suture.lab.clusterapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The mutating webhook that turns a version and each pool's selector into one release and exactly
 * one image a pool. Like its public ancestor, it does not look at the content library.
 */
final class Resolver {
  static final String RESOLVE_RELEASE = "run.tanzu.vmware.com/resolve-tkr";
  static final String RESOLVE_IMAGE = "run.tanzu.vmware.com/resolve-os-image";

  private static final String RELEASE_LABEL = "run.tanzu.vmware.com/tkr";
  private static final String NOT_EXCLUDED = "!incompatible,!deactivated,!invalid";

  /** A pool, and the labels of each image of one release that its selector finds. */
  private record Match(NodePool pool, List<ObjectNode> images) {}

  private final Api api;
  private final Dialect dialect;

  Resolver(Api api, Dialect dialect) {
    this.api = api;
    this.dialect = dialect;
  }

  static String releaseOf(JsonNode cluster) {
    return cluster.at("/metadata/labels").path(RELEASE_LABEL).asText();
  }

  static boolean isResolved(JsonNode cluster) {
    return asksForResolution(cluster) && !releaseOf(cluster).isEmpty();
  }

  private static boolean asksForResolution(JsonNode cluster) {
    return cluster.at("/metadata/annotations").has(RESOLVE_RELEASE)
        && cluster.path("spec").has("topology");
  }

  void review(JsonNode old, ObjectNode cluster) throws Denial {
    boolean deleting = cluster.path("metadata").has("deletionTimestamp");
    if (!asksForResolution(cluster) || deleting || cluster.at("/spec/paused").asBoolean()) {
      return;
    }
    JsonNode clusterClass =
        api.find(dialect.classes(), dialect.classOf(cluster))
            .orElseThrow(() -> new Denial("ClusterClass not found"));
    List<ObjectNode> images = api.list(Library.OS_IMAGE, "");
    for (JsonNode release : candidates(cluster)) {
      List<Match> matches = new ArrayList<>();
      for (NodePool pool : NodePool.of(cluster)) {
        matches.add(match(pool, selector(pool, clusterClass), release, images));
      }
      if (matches.stream().noneMatch(match -> match.images().isEmpty())) {
        requireUnique(matches);
        write(cluster, release, matches);
        return;
      }
    }
    throw new Denial(
        "Could not resolve KR/OSImage. Missing compatible KR/OSImage for version "
            + cluster.at("/spec/topology/version").asText());
  }

  /** An exact name stands alone. Otherwise the present release is first, and then the newest. */
  private List<JsonNode> candidates(JsonNode cluster) throws Denial {
    String prefix = Versions.asName(cluster.at("/spec/topology/version").asText());
    List<JsonNode> candidates = new ArrayList<>();
    for (JsonNode release : api.list(Library.RELEASE, "")) {
      JsonNode labels = release.at("/metadata/labels");
      if (labels.has(prefix)
          && Labels.match(NOT_EXCLUDED, labels)
          && Labels.match(Json.annotation(cluster, RESOLVE_RELEASE), labels)) {
        if (name(release).equals(prefix)) {
          return List.of(release);
        }
        candidates.add(release);
      }
    }
    Comparator<JsonNode> presentLast =
        Comparator.comparing(release -> name(release).equals(releaseOf(cluster)));
    candidates.sort(presentLast.thenComparing(Resolver::name, Versions.ORDER).reversed());
    return candidates;
  }

  private String selector(NodePool pool, JsonNode clusterClass) throws Denial {
    JsonNode own = pool.spec().at("/metadata/annotations").path(RESOLVE_IMAGE);
    if (pool.isControlPlane()) {
      JsonNode inherited = clusterClass.at("/spec/controlPlane/metadata/annotations");
      return own.asText(inherited.path(RESOLVE_IMAGE).asText());
    }
    for (JsonNode workerClass : clusterClass.at("/spec/workers/machineDeployments")) {
      if (workerClass.path("class").equals(pool.spec().path("class"))) {
        JsonNode inherited = workerClass.at(dialect.workerClassAnnotations());
        return own.asText(inherited.path(RESOLVE_IMAGE).asText());
      }
    }
    throw new Denial("machineDeployment refers to non-existent MD class");
  }

  private static Match match(
      NodePool pool, String selector, JsonNode release, List<ObjectNode> images) throws Denial {
    List<String> shipped = release.at("/spec/osImages").findValuesAsText("name");
    JsonNode present = pool.resolved(release.at("/spec/kubernetes/version").asText());
    List<ObjectNode> found = new ArrayList<>();
    for (JsonNode image : images) {
      ObjectNode labels = labels(image, release);
      if (shipped.contains(name(image))
          && Labels.match(NOT_EXCLUDED, labels)
          && Labels.match(selector, labels)) {
        if (labels.equals(present)) {
          // What was resolved before stays for as long as it matches.
          return new Match(pool, List.of(labels));
        }
        found.add(labels);
      }
    }
    return new Match(pool, found);
  }

  private static ObjectNode labels(JsonNode image, JsonNode release) {
    ObjectNode labels = Json.object();
    image.at("/metadata/labels").forEachEntry(labels::set);
    image.at("/spec/os").forEachEntry((field, value) -> labels.set("os-" + field, value));
    labels.put("image-type", image.at("/spec/image/type").asText());
    return labels.put(NodePool.IMAGE_LABEL, name(image)).put(RELEASE_LABEL, name(release));
  }

  private static void requireUnique(List<Match> matches) throws Denial {
    for (Match match : matches) {
      if (match.images().size() > 1) {
        NodePool pool = match.pool();
        String part = pool.isControlPlane() ? "Control Plane" : "Machine Deployment " + pool.name();
        throw new Denial("Could not resolve KR/OSImage. Multiple OSImages resolved for " + part);
      }
    }
  }

  private static void write(ObjectNode cluster, JsonNode release, List<Match> matches) {
    String version = release.at("/spec/kubernetes/version").asText();
    cluster.withObject("/metadata/labels").put(RELEASE_LABEL, name(release));
    ObjectNode topology = cluster.withObject("/spec/topology").put("version", version);
    for (Match match : matches) {
      ObjectNode labels = match.images().get(0);
      if (labels.equals(match.pool().resolved(version))) {
        continue;
      }
      ArrayNode variables =
          match.pool().isControlPlane()
              ? topology.withArray("/variables")
              : match.pool().spec().withArray("/variables/overrides");
      if (NodePool.variable(variables).isMissingNode()) {
        variables.addObject().put("name", NodePool.VARIABLE);
      }
      NodePool.variable(variables).withObject("/value").putObject(version).set("labels", labels);
    }
  }

  private static String name(JsonNode object) {
    return Key.of(object).name();
  }
}
