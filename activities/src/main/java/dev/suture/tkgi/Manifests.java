package dev.suture.tkgi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.suture.bosh.Deployments;
import dev.suture.json.Json;
import dev.suture.runbooks.tkgi.Addon;
import dev.suture.runbooks.tkgi.ConfigRef;
import dev.suture.runbooks.tkgi.Deployment;
import dev.suture.runbooks.tkgi.Deployment.Group;
import dev.suture.runbooks.tkgi.Deployment.Job;
import dev.suture.runbooks.tkgi.Filter;
import dev.suture.runbooks.tkgi.OsConf;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes names and filters out of BOSH's documents, and leaves their properties behind. */
final class Manifests {
  private Manifests() {}

  /** A group that has instances but is not in the manifest came with a deploy that then failed. */
  static Deployment deployment(
      String name, List<String> teams, JsonNode manifest, List<Deployments.Instance> instances) {
    Map<String, Group> groups = new TreeMap<>();
    for (JsonNode group : manifest.path("instance_groups")) {
      groups.put(group.path("name").asText(), group(group, manifest));
    }
    for (Deployments.Instance instance : instances) {
      groups.computeIfAbsent(
          instance.group(), missing -> group(Json.object().put("name", missing), manifest));
    }
    return new Deployment(name, teams, List.copyOf(groups.values()), osConfVersion(manifest));
  }

  /** {@code config} is null if the document is a manifest. */
  static List<Addon> addons(JsonNode document, @Nullable ConfigRef config, String sutureScript) {
    return document
        .path("addons")
        .valueStream()
        .map(
            addon ->
                new Addon(
                    config,
                    addon.path("name").asText(),
                    filter(addon.path("include")),
                    filter(addon.path("exclude")),
                    jobs(addon),
                    osConfVersion(document),
                    Addon.Script.of(script(addon), sutureScript)))
        .toList();
  }

  private static Group group(JsonNode group, JsonNode manifest) {
    String os =
        find(manifest.path("stemcells"), "alias", group.path("stemcell").asText())
            .path("os")
            .asText("");
    return new Group(
        group.path("name").asText(),
        os,
        group.path("lifecycle").asText("service"),
        texts(group.path("azs")),
        each(group.path("networks"), "name"),
        jobs(group));
  }

  private static Filter filter(JsonNode filter) {
    return new Filter(
        texts(filter.path("deployments")),
        texts(filter.path("instance_groups")),
        texts(filter.path("networks")),
        texts(filter.path("teams")),
        texts(filter.path("azs")),
        each(filter.path("stemcell"), "os"),
        Stream.of(filter.path("lifecycle").asText("")).filter(text -> !text.isEmpty()).toList(),
        jobs(filter));
  }

  private static List<Job> jobs(JsonNode holder) {
    return holder
        .path("jobs")
        .valueStream()
        .map(job -> new Job(job.path("name").asText(), job.path("release").asText()))
        .toList();
  }

  /** A job without properties of its own gets the addon's. */
  private static String script(JsonNode addon) {
    JsonNode job = find(addon.path("jobs"), "name", OsConf.JOB);
    return (job.has("properties") ? job : addon).at("/properties/script").asText("");
  }

  private static @Nullable String osConfVersion(JsonNode document) {
    return find(document.path("releases"), "name", OsConf.NAME).path("version").textValue();
  }

  private static JsonNode find(JsonNode list, String key, String value) {
    return list.valueStream()
        .filter(entry -> entry.path(key).asText().equals(value))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  private static List<String> each(JsonNode list, String key) {
    return list.valueStream().map(entry -> entry.path(key).asText()).toList();
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(JsonNode::asText).toList();
  }
}
