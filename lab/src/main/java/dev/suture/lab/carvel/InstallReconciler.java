package dev.suture.lab.carvel;

import static dev.suture.lab.carvel.CarvelKinds.APP;
import static dev.suture.lab.carvel.CarvelKinds.OVERLAY_ANNOTATION;
import static dev.suture.lab.carvel.CarvelKinds.PACKAGE_INSTALL;
import static dev.suture.lab.carvel.CarvelKinds.SEE_ERROR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Cache;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.Loop;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns a PackageInstall into an App, and copies the App's result back. */
final class InstallReconciler implements Loop.Reconciler {
  /** A change that is taken back within this time never reaches the App: a hasty kick is lost. */
  private static final Duration REACTION = Duration.ofMillis(300);

  private static final List<String> COPIED =
      List.of("serviceAccountName", "cluster", "syncPeriod", "noopDelete");

  private final LabCluster cluster;
  private final Cache installs;
  private final Cache apps;

  InstallReconciler(LabCluster cluster) {
    this.cluster = cluster;
    installs = cluster.cache(PACKAGE_INSTALL);
    apps = cluster.cache(APP);
  }

  @Override
  public void reconcile(Key key, Loop loop) {
    if (isAppOutdated(key)) {
      cluster.pace().sleep(REACTION);
    }
    Optional<ObjectNode> install = installs.find(key);
    Optional<ObjectNode> app = apps.find(key);
    if (app.isPresent() && install.filter(owner -> owns(owner, app.get())).isEmpty()) {
      if (app.get().at("/metadata/ownerReferences/0/kind").asText().equals("PackageInstall")) {
        cluster.api().delete(APP, key);
      }
    } else if (install.isPresent() && app.isEmpty()) {
      cluster.api().ensure(APP, conform(newApp(install.get()), install.get()));
    } else if (install.isPresent() && app.isPresent()) {
      // The App is judged before it is rewritten, so the old result is reported as current.
      report(install.get(), app.get());
      if (differs(app.get(), install.get())) {
        cluster.api().update(APP, conform(app.get(), install.get()));
      }
    }
  }

  private boolean isAppOutdated(Key key) {
    return installs
        .find(key)
        .flatMap(install -> apps.find(key).map(app -> differs(app, install)))
        .orElse(false);
  }

  private static boolean differs(ObjectNode app, JsonNode install) {
    return !app.at("/metadata/annotations").has(CarvelKinds.MANUAL_ANNOTATION)
        && !Json.same(app, conform(app, install));
  }

  private static boolean owns(JsonNode install, JsonNode app) {
    return app.at("/metadata/ownerReferences/0/uid").equals(install.at("/metadata/uid"));
  }

  private static ObjectNode newApp(JsonNode install) {
    ObjectNode app = Json.named(Key.of(install));
    app.withArray("/metadata/ownerReferences")
        .addObject()
        .put("apiVersion", PACKAGE_INSTALL.apiVersion())
        .put("kind", PACKAGE_INSTALL.name())
        .put("name", Key.of(install).name())
        .put("uid", install.at("/metadata/uid").asText())
        .put("controller", true)
        .put("blockOwnerDeletion", true);
    return app;
  }

  /** A copy of the App with everything that the PackageInstall dictates. */
  private static ObjectNode conform(ObjectNode original, JsonNode install) {
    ObjectNode app = original.deepCopy();
    String refName = install.at("/spec/packageRef/refName").asText();
    app.withObject("/metadata/annotations")
        .put(CarvelKinds.REF_NAME_ANNOTATION, refName)
        .put(CarvelKinds.VERSION_ANNOTATION, version(install));
    ObjectNode spec = app.putObject("spec");
    COPIED.stream()
        .filter(install.path("spec")::has)
        .forEach(field -> spec.set(field, install.path("spec").get(field)));
    for (String flag : List.of("paused", "canceled")) {
      if (install.path("spec").path(flag).asBoolean()) {
        spec.put(flag, true);
      }
    }
    String image = "registry.example/" + refName + ":" + version(install).replace('+', '_');
    spec.putArray("fetch").addObject().putObject("imgpkgBundle").put("image", image);
    ObjectNode ytt = spec.putArray("template").addObject().putObject("ytt");
    ytt.putArray("paths").add("config");
    for (String secret : overlaySecrets(install)) {
      ytt.withArray("/inline/pathsFrom").addObject().putObject("secretRef").put("name", secret);
    }
    spec.putArray("deploy").addObject().putObject("kapp");
    return app;
  }

  /** Ordered by suffix as text: none, 0, 1, 10, 2, then letters. */
  private static List<String> overlaySecrets(JsonNode install) {
    return install
        .at("/metadata/annotations")
        .propertyStream()
        .filter(annotation -> (annotation.getKey() + ".").startsWith(OVERLAY_ANNOTATION + "."))
        .sorted(Map.Entry.comparingByKey())
        .map(annotation -> annotation.getValue().asText())
        .toList();
  }

  private void report(JsonNode install, JsonNode app) {
    ObjectNode status = Json.object();
    status.set("observedGeneration", install.at("/metadata/generation"));
    status.put("version", version(install)).put("lastAttemptedVersion", version(install));
    ObjectNode condition = status.putArray("conditions").addObject().put("status", "True");
    boolean current =
        Json.same(app.at("/metadata/generation"), app.at("/status/observedGeneration"));
    boolean finished =
        Json.isTrue(app, "ReconcileSucceeded") || Json.isTrue(app, "ReconcileFailed");
    if (!current && finished) {
      // The recordings show no change here until the App has taken up its new generation.
      return;
    }
    if (Json.isTrue(app, "ReconcileSucceeded")) {
      condition.put("type", "ReconcileSucceeded");
      status.put("friendlyDescription", "Reconcile succeeded");
    } else if (Json.isTrue(app, "ReconcileFailed")) {
      condition.put("type", "ReconcileFailed").put("message", SEE_ERROR);
      status.put("friendlyDescription", "Reconcile failed: " + SEE_ERROR);
      status.put("usefulErrorMessage", app.at("/status/usefulErrorMessage").asText());
    } else {
      condition.put("type", "Reconciling");
      status.put("friendlyDescription", "Reconciling");
    }
    if (!Json.same(status, install.path("status"))) {
      cluster.api().setStatus(PACKAGE_INSTALL, install, status);
    }
  }

  private static String version(JsonNode install) {
    return install.at("/spec/packageRef/versionSelection/constraints").asText();
  }
}
