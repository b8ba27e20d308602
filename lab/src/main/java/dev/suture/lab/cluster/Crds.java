package dev.suture.lab.cluster;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.List;
import java.util.Locale;

/** Installs custom resources with a status subresource and no schema. */
final class Crds {
  private static final Kind CRD =
      Kind.clusterWide(
          "apiextensions.k8s.io/v1", "CustomResourceDefinition", "customresourcedefinitions");

  private final Api api;

  Crds(Api api) {
    this.api = api;
  }

  synchronized void install(List<Kind> kinds) {
    kinds.forEach(this::define);
    for (Kind kind : kinds) {
      Pace.await(kind.plural() + " to be served", () -> isServed(kind));
    }
  }

  private void define(Kind kind) {
    Key key = Key.clusterWide(kind.plural() + "." + kind.group());
    api.ensure(CRD, definition(kind, key));
    ArrayNode versions = api.get(CRD, key).withArray("/spec/versions");
    if (versions.valueStream().noneMatch(v -> v.path("name").asText().equals(kind.version()))) {
      ObjectNode patch = Json.object();
      patch.putObject("spec").set("versions", versions.add(version(kind, false)));
      api.merge(CRD, key, patch);
    }
  }

  private static ObjectNode definition(Kind kind, Key key) {
    ObjectNode definition = Json.named(key);
    ObjectNode spec = definition.putObject("spec");
    spec.put("group", kind.group()).put("scope", kind.namespaced() ? "Namespaced" : "Cluster");
    spec.putArray("versions").add(version(kind, true));
    ObjectNode names = spec.putObject("names").put("kind", kind.name());
    names.put("plural", kind.plural()).put("singular", kind.name().toLowerCase(Locale.ROOT));
    kind.shortNames().forEach(names.putArray("shortNames")::add);
    return definition;
  }

  private static ObjectNode version(Kind kind, boolean storage) {
    ObjectNode version =
        Json.yaml(
            """
            served: true
            subresources: {status: {}}
            schema:
              openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
            """);
    if (kind.group().endsWith("carvel.dev") || kind.group().endsWith("k14s.io")) {
      version.withArray("additionalPrinterColumns").add(column(".status.friendlyDescription"));
    }
    return version.put("name", kind.version()).put("storage", storage);
  }

  private static ObjectNode column(String jsonPath) {
    return Json.object().put("name", "Description").put("type", "string").put("jsonPath", jsonPath);
  }

  private boolean isServed(Kind kind) {
    try {
      api.list(kind, "");
      return true;
    } catch (KubernetesClientException e) {
      return false;
    }
  }
}
