package dev.suture.lab.carvel;

import static dev.suture.lab.carvel.CarvelKinds.APP;
import static dev.suture.lab.carvel.CarvelKinds.PACKAGE_INSTALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.bootstrap.GuestCluster.Variant;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.testing.Overlays;
import dev.suture.lab.testing.SharedLab;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The stand-in against the order of events recorded from the real kapp-controller. An App's state
 * is written "generation/observed condition".
 */
@ExtendWith(SharedLab.class)
class KappControllerIT {
  private final LabCluster cluster = SharedLab.lab().cluster();
  private final List<String> states = new CopyOnWriteArrayList<>();
  private GuestCluster guest;
  private Key key;

  @AfterEach
  void remove() {
    guest.remove();
  }

  @Test
  void anOverlayShowsTheOldFailureFirstThenReplacesTheDeploymentAndFreesTheNode() {
    plant();
    String deployment = guest.deploymentUid();
    assertThat(error()).hasLineCount(5).contains("spec.selector", "field is immutable");
    assertThat(guest.isNewNodeRunning()).isFalse();

    Overlays.attach(cluster, key, "0", "by-hand", Overlays.REPLACE_DEPLOYMENT);

    await().until(guest::isNewNodeRunning);
    assertThat(states)
        .startsWith(
            "1/1 ReconcileFailed",
            "2/1 ReconcileFailed",
            "2/2 Reconciling",
            "2/2 ReconcileSucceeded");
    assertThat(guest.deploymentUid()).isNotEqualTo(deployment);
    assertThat(install().at("/metadata/generation").asInt()).isOne();

    Overlays.annotate(cluster, key, "0", null);
    awaitState("3/3 ReconcileSucceeded");
  }

  @Test
  void aMissingSecretFailsTheTemplateAndQuickRetriesNeverSayReconciling() {
    plant(Variant.HEALTHY);
    Overlays.annotate(cluster, key, "0", "late");

    await().until(() -> app().at("/status/consecutiveReconcileFailures").asInt() >= 2);
    assertThat(error()).isEqualTo("secrets \"late\" not found");
    assertThat(app().at("/status/template/exitCode").asInt()).isEqualTo(-1);
    assertThat(app().at("/status/deploy/exitCode").asInt(1)).isZero();
    assertThat(states).containsOnlyOnce("2/2 Reconciling");

    Overlays.createSecret(cluster, key.sibling("late"), "late.yaml", Overlays.UNRELATED);
    awaitState("2/2 ReconcileSucceeded");
  }

  @Test
  void duringASlowRetryOnlyTheAppKeepsTheError() {
    plant(Variant.SLOW_RETRIES);

    JsonNode retrying =
        await().until(this::install, install -> Json.isTrue(install, "Reconciling"));

    assertThat(retrying.path("status").has("usefulErrorMessage")).isFalse();
    assertThat(error()).contains("field is immutable");
  }

  @Test
  void aPausedAppTakesUpNewGenerationsButKeepsItsOldResult() {
    plant();
    String deployment = guest.deploymentUid();
    cluster.api().merge(PACKAGE_INSTALL, key, Json.yaml("spec: {paused: true}"));
    awaitState("2/2 ReconcileFailed");

    Overlays.attach(cluster, key, "0", "by-hand", Overlays.REPLACE_DEPLOYMENT);

    awaitState("3/3 ReconcileFailed");
    assertThat(app().at("/status/friendlyDescription").asText()).isEqualTo("Canceled/paused");
    assertThat(guest.deploymentUid()).isEqualTo(deployment);
    cluster.api().merge(PACKAGE_INSTALL, key, Json.yaml("spec: {paused: null}"));
    awaitState("4/4 ReconcileSucceeded");
  }

  @Test
  void ofTwoFilesWithOneNameTheLaterSuffixAsTextWins() {
    plant(Variant.NODE_STAYS_STUCK);
    Overlays.createSecret(cluster, key.sibling("broken"), "overlay.yaml", "#@ nonsense(");
    Overlays.createSecret(
        cluster, key.sibling("good"), "overlay.yaml", Overlays.REPLACE_DEPLOYMENT);
    Overlays.annotate(cluster, key, "10", "broken");
    await().until(() -> error().startsWith("ytt: Error"));

    Overlays.annotate(cluster, key, "2", "good");

    awaitState("3/3 ReconcileSucceeded");
    assertThat(AppRun.overlaySecrets(app())).containsExactly("broken", "good");
    assertThat(guest.isNewNodeRunning()).isFalse();
    guest.freeNode();
    await().until(guest::isNewNodeRunning);
    cluster.api().delete(Kind.SECRET, key.sibling("good"));
    awaitState("3/3 ReconcileFailed");
  }

  private void plant(Variant... variants) {
    guest = GuestCluster.plant(cluster, SharedLab.unique("stand-in"), "guest", variants);
    key = guest.packageKey();
    cluster.cache(APP).listen(this::note);
  }

  private void note(JsonNode app) {
    if (Key.of(app).equals(key)) {
      states.add(
          "%s/%s %s"
              .formatted(
                  app.at("/metadata/generation"),
                  app.at("/status/observedGeneration"),
                  app.at("/status/conditions/0/type").asText()));
    }
  }

  private void awaitState(String state) {
    await().untilAsserted(() -> assertThat(states).last().isEqualTo(state));
  }

  private JsonNode app() {
    return cluster.api().get(APP, key);
  }

  private JsonNode install() {
    return cluster.api().get(PACKAGE_INSTALL, key);
  }

  private String error() {
    return app().at("/status/usefulErrorMessage").asText();
  }
}
