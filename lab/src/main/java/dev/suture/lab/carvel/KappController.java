package dev.suture.lab.carvel;

import static dev.suture.lab.carvel.CarvelKinds.APP;
import static dev.suture.lab.carvel.CarvelKinds.PACKAGE_INSTALL;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.Pace;
import dev.suture.lab.cluster.StandIn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reconciles PackageInstalls and Apps. What each deploys is up to its {@link CarvelPackage}. */
@AutoService(StandIn.class)
public final class KappController implements StandIn {
  private @Nullable LabCluster started;

  @Override
  public String standsInFor() {
    return "kapp-controller";
  }

  @Override
  public List<Kind> crds() {
    return List.of(PACKAGE_INSTALL, APP);
  }

  @Override
  public void start(LabCluster cluster) {
    started = cluster;
    AppReconciler apps = new AppReconciler(cluster);
    cluster.loop(APP, apps).alsoOn(cluster.cache(Kind.SECRET), apps::secretChanged);
    cluster
        .loop(PACKAGE_INSTALL, new InstallReconciler(cluster))
        .alsoOn(cluster.cache(APP), app -> List.of(Key.of(app)));
  }

  /** A PackageInstall to adjust and create. */
  public static ObjectNode packageInstall(
      Key key, String refName, String version, Map<String, String> annotations) {
    ObjectNode install = Json.named(key);
    annotations.forEach(
        (name, value) -> install.withObject("/metadata/annotations").put(name, value));
    ObjectNode reference =
        install.putObject("spec").put("syncPeriod", "10m0s").putObject("packageRef");
    reference.put("refName", refName).putObject("versionSelection").put("constraints", version);
    return install;
  }

  /** Creates a PackageInstall, without waiting for it. */
  public void install(Key key, String refName, String version, Map<String, String> annotations) {
    cluster().api().create(PACKAGE_INSTALL, packageInstall(key, refName, version, annotations));
  }

  /** Waits until the PackageInstall shows a success or a failure. */
  public void awaitResult(Key key) {
    Pace.await(
        "a result of package " + key.name(),
        () ->
            cluster()
                .cache(PACKAGE_INSTALL)
                .find(key)
                .filter(KappController::hasResult)
                .isPresent());
  }

  /** Deletes the PackageInstall and waits for its App to go. What it deployed stays. */
  public void uninstall(Key key) {
    cluster().api().delete(PACKAGE_INSTALL, key);
    Pace.await(
        "package " + key.name() + " to go",
        () ->
            cluster().cache(PACKAGE_INSTALL).find(key).isEmpty()
                && cluster().cache(APP).find(key).isEmpty());
  }

  private static boolean hasResult(JsonNode install) {
    return Json.isTrue(install, "ReconcileSucceeded") || Json.isTrue(install, "ReconcileFailed");
  }

  private LabCluster cluster() {
    return Objects.requireNonNull(started, "Get the stand-in from LabCluster.use");
  }
}
