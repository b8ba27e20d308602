package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What BOSH does before it touches a VM: puts addons on instance groups, or fails the deploy. */
final class DeployPlanner {
  private final JsonNode manifest;
  private final List<String> teams;
  private final ReleaseStore releases;
  private final Map<String, String> versions = new HashMap<>();
  private final Map<String, Map<String, JsonNode>> jobsByGroup = new HashMap<>();

  private DeployPlanner(JsonNode manifest, List<String> teams, ReleaseStore releases) {
    this.manifest = manifest;
    this.teams = teams;
    this.releases = releases;
    versions.putAll(releasesOf(manifest));
    for (JsonNode group : manifest.path("instance_groups")) {
      group.path("jobs").forEach(job -> add(job, group));
    }
  }

  /** Returns each group's jobs, by the names of both. Throws {@link BoshError}. */
  static Map<String, Map<String, JsonNode>> plan(
      JsonNode manifest,
      List<String> teams,
      List<ConfigStore.Config> configs,
      ReleaseStore releases) {
    DeployPlanner planner = new DeployPlanner(manifest, teams, releases);
    configs.forEach(config -> planner.apply(config.tree()));
    return planner.jobsByGroup;
  }

  private void apply(JsonNode config) {
    Map<String, String> named = releasesOf(config);
    if (named.containsValue("latest")) {
      throw BoshError.inTask(530_001, "Runtime manifest contains a release with version 'latest'");
    }
    for (JsonNode addon : config.path("addons")) {
      for (JsonNode job : addon.path("jobs")) {
        String version = named.get(job.path("release").asText());
        if (version == null) {
          throw BoshError.inTask(530_002, "A job's release is not listed in the runtime manifest");
        }
        for (JsonNode group : manifest.path("instance_groups")) {
          if (applies(addon, group)) {
            bind(job, version);
            add(job, group);
          }
        }
      }
    }
  }

  private void bind(JsonNode job, String version) {
    String release = job.path("release").asText();
    if (!versions.computeIfAbsent(release, unbound -> version).equals(version)) {
      throw BoshError.inTask(
          530_003,
          "Runtime manifest specifies release '%s' with version as '%s'. This conflicts with version '%s' specified in the deployment manifest."
              .formatted(release, version, versions.get(release)));
    }
    if (!releases.has(release, version, job.path("name").asText())) {
      throw BoshError.inTask(
          30_006, "Release version '" + release + "/" + version + "' doesn't exist");
    }
    if (job.path("properties").toString().matches("(?s).*\\(\\(.*\\)\\).*")) {
      throw BoshError.inTask(100, "Failed to find variable from config server");
    }
  }

  private void add(JsonNode job, JsonNode group) {
    String name = job.path("name").asText();
    String groupName = group.path("name").asText();
    if (jobsByGroup.computeIfAbsent(groupName, none -> new HashMap<>()).put(name, job) != null) {
      throw BoshError.inTask(
          100,
          "Colocated job '%s' is already added to the instance group '%s'."
              .formatted(name, groupName));
    }
  }

  private boolean applies(JsonNode addon, JsonNode group) {
    List<Boolean> included = verdicts(addon.path("include"), group);
    List<Boolean> excluded = verdicts(addon.path("exclude"), group);
    return !included.contains(false) && (excluded.isEmpty() || excluded.contains(false));
  }

  /** One verdict for each key that counts. Unknown keys and empty lists do not. */
  private List<Boolean> verdicts(JsonNode filter, JsonNode group) {
    List<Boolean> verdicts = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : filter.properties()) {
      List<String> actual = actual(entry.getKey(), group);
      List<String> wanted = words(entry.getValue());
      if (actual != null && !wanted.isEmpty()) {
        verdicts.add(wanted.stream().anyMatch(actual::contains));
      }
    }
    return verdicts;
  }

  private @Nullable List<String> actual(String key, JsonNode group) {
    return switch (key) {
      case "deployments" -> words(manifest.path("name"));
      case "instance_groups" -> words(group.path("name"));
      case "networks" -> group.path("networks").findValuesAsText("name");
      case "teams" -> teams;
      case "azs" -> words(group.path("azs"));
      case "jobs" -> words(group.path("jobs"));
      case "lifecycle" -> List.of(group.path("lifecycle").asText("service"));
      case "stemcell" ->
          manifest
              .path("stemcells")
              .valueStream()
              .filter(stemcell -> stemcell.path("alias").equals(group.path("stemcell")))
              .map(DeployPlanner::word)
              .toList();
      default -> null;
    };
  }

  private static List<String> words(JsonNode value) {
    return value.isTextual()
        ? List.of(value.asText())
        : value.valueStream().map(DeployPlanner::word).toList();
  }

  private static String word(JsonNode item) {
    if (item.has("release")) {
      return item.path("release").asText() + "/" + item.path("name").asText();
    }
    return item.has("os") ? item.path("os").asText() : item.asText();
  }

  private static Map<String, String> releasesOf(JsonNode document) {
    Map<String, String> named = new HashMap<>();
    for (JsonNode release : document.path("releases")) {
      named.put(release.path("name").asText(), release.path("version").asText());
    }
    return named;
  }
}
