package dev.suture.lab.overlay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.carvel.CarvelKinds;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.contract.Subject;
import dev.suture.lab.testing.Overlays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A Carvel package that an overlay runbook may change. */
record PackageSubject(LabCluster cluster, Key key, Map<String, String> parameters, Runnable fixed)
    implements Subject {
  @Override
  public Object state() {
    ObjectNode install = install();
    Map<String, JsonNode> secrets = new TreeMap<>();
    cluster
        .api()
        .list(Kind.SECRET, key.namespace())
        .forEach(secret -> secrets.put(Key.of(secret).name(), secret.path("data")));
    return List.of(annotations(), install.path("spec"), secrets);
  }

  @Override
  public void assertFixed() {
    assertThat(Json.isTrue(app(), "ReconcileSucceeded")).isTrue();
    fixed.run();
  }

  /** Takes the very annotation and file key that the plan had chosen. */
  @Override
  public void drift() {
    Overlays.attach(cluster, key, "suture", "theirs", Overlays.UNRELATED);
  }

  ObjectNode install() {
    return cluster.api().get(CarvelKinds.PACKAGE_INSTALL, key);
  }

  ObjectNode app() {
    return cluster.api().get(CarvelKinds.APP, key);
  }

  Map<String, String> annotations() {
    Map<String, String> annotations = new TreeMap<>();
    install()
        .at("/metadata/annotations")
        .forEachEntry((name, value) -> annotations.put(name, value.asText()));
    return annotations;
  }

  void pause() {
    cluster.api().merge(CarvelKinds.PACKAGE_INSTALL, key, Json.yaml("spec: {paused: true}"));
  }
}
