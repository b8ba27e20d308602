package dev.suture.lab.ytt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.testing.Overlays;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** The expected results are those that real ytt gave for the same overlays. */
class YttTest {
  private static final String STRATEGY = "kapp.k14s.io/update-strategy";

  private final ObjectNode deployment =
      Json.yaml("{kind: Deployment, metadata: {name: kapp-controller, namespace: tkg-system}}");

  @Test
  void onlyTheSturdyFormCopesWithADeploymentWithoutAnnotations() throws Exception {
    assertThatThrownBy(() -> apply(Overlays.REPLACE_DEPLOYMENT, deployment))
        .hasMessageContaining("to be 1, but was 0");

    apply(shipped("kapp-controller-conflict"), deployment);

    assertThat(Json.annotation(deployment, STRATEGY)).isEqualTo("fallback-on-replace");
  }

  @Test
  void aDeploymentInAnotherNamespaceIsNoMatch() {
    deployment.withObject("/metadata").put("namespace", "elsewhere");

    assertThatThrownBy(() -> apply(shipped("kapp-controller-conflict"), deployment))
        .hasMessageContaining("to be 1, but was 0");
  }

  @Test
  void bothHarborFormsSpareThePublicCertificateAndCanBeAppliedTwice() throws Exception {
    for (String overlay : List.of(Overlays.REMOVE_LABEL, shipped("harbor-tls-label"))) {
      ObjectNode internal = certificate("harbor-ca", "harbor-ca-key-pair");
      ObjectNode published = certificate("harbor-tls-cert", "harbor-tls");

      apply(overlay, internal, published);
      apply(overlay, internal, published);

      assertThat(internal.at("/spec/secretTemplate/labels")).hasToString("{}");
      assertThat(published).isEqualTo(certificate("harbor-tls-cert", "harbor-tls"));
    }
  }

  @Test
  void overlaysPastedFromTheWebPagesDoNotParse() {
    assertThatThrownBy(() -> apply(Overlays.REMOVE_LABEL.indent(2)))
        .hasMessageStartingWith("ytt: Error: Unmarshaling");
    assertThatThrownBy(() -> apply(Overlays.REPLACE_DEPLOYMENT.replace("  ", "\u00a0 ")))
        .hasMessageStartingWith("ytt: Error: Unmarshaling");
  }

  @Test
  void aFileWithoutAYamlExtensionIsIgnored() throws Exception {
    Ytt.apply(
        new TreeMap<>(Map.of("overlay", shipped("kapp-controller-conflict"))), List.of(deployment));

    assertThat(Json.annotation(deployment, STRATEGY)).isEmpty();
  }

  private static void apply(String overlay, ObjectNode... documents) throws YttError {
    Ytt.apply(new TreeMap<>(Map.of("overlay.yaml", overlay)), List.of(documents));
  }

  private static ObjectNode certificate(String name, String secret) {
    return Json.yaml(
        """
        kind: Certificate
        metadata: {name: %s}
        spec: {secretName: %s, secretTemplate: {labels: {managed-by: vmware-vRegistry}}}
        """
            .formatted(name, secret));
  }

  private static String shipped(String runbook) throws IOException {
    try (InputStream in =
        YttTest.class.getResourceAsStream("/runbooks/" + runbook + "/overlay.yaml")) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
