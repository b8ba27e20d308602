package dev.suture.lab.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.suture.catalog.Catalog;
import dev.suture.kubernetes.KubernetesSettings;
import dev.suture.lab.Lab;
import dev.suture.lab.servers.LabCertificate;
import dev.suture.lab.testing.SharedLab;
import dev.suture.programs.Loopback;
import dev.suture.runbook.Parameters;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import javax.net.ssl.SSLParameters;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Kubeconfigs as people have them, against the real API server. */
@ExtendWith(SharedLab.class)
class KubeconfigIT {
  private static final String CLUSTER =
      """
      clusters:
      - name: lab
        cluster:
          server: SERVER
          certificate-authority: certs/ca.pem  # relative to this file
      """;
  private static final String CONTEXT =
      """
      current-context: lab
      contexts:
      - name: lab
        context: {cluster: lab, user: me}
      """;

  @TempDir Path folder;
  private Lab lab;
  private String token;

  @BeforeEach
  void writeAuthority(Lab shared) throws IOException {
    lab = shared;
    token = lab.cluster().server().admin().token();
    Files.writeString(
        Files.createDirectory(folder.resolve("certs")).resolve("ca.pem"),
        lab.certificate().certificatePem());
  }

  private static String user(String settings) {
    return "users:\n- name: me\n  user: {" + settings + "}\n";
  }

  private String whole(String userSettings) {
    return (CLUSTER + CONTEXT + user(userSettings))
        .replace("SERVER", lab.cluster().server().url().toString());
  }

  private Target target(String kubeconfig, String context) {
    KubernetesSettings settings = new KubernetesSettings(kubeconfig, context, false);
    return new Targets(List.of(new TargetSpec("t", "kubernetes", null, settings, folder))).get("t");
  }

  private String probe(String text) throws IOException {
    Files.writeString(folder.resolve("config"), text);
    try (Target target = target("config", null)) {
      return target.probe();
    }
  }

  @Test
  void aByteOrderMarkCrlfAndNoBreakSpacesReadTheSame() throws IOException {
    String pasted =
        "\uFEFF# from the wiki\n" + whole("token: " + token).replace("  ", "\u00A0\u00A0");

    assertThat(probe(pasted.replace("\n", "\r\n"))).startsWith("Kubernetes v1.");
  }

  @Test
  void aListIsMergedAndTheFirstFileWins() throws IOException {
    Files.writeString(folder.resolve("first"), user("token: " + token));
    Files.writeString(folder.resolve("second"), whole("token: wrong"));

    try (Target target = target("absent:first:second", null)) {
      assertThat(target.probe()).startsWith("Kubernetes v1.");
    }
  }

  @Test
  void aMissingContextNeverFallsBackToTheCurrentOne() throws IOException {
    Files.writeString(folder.resolve("config"), whole("token: " + token));

    try (Target target = target("config", "lba")) {
      assertThatThrownBy(target::probe)
          .hasMessageContaining("unknown kubeconfig context 'lba'; did you mean 'lab'?");
    }
  }

  @Test
  void aTokenFileIsReadAgainWhenItIsRenewed() throws IOException {
    Files.writeString(folder.resolve("config"), whole("tokenFile: token"));
    Files.writeString(folder.resolve("token"), "old\n");

    try (Target target = target("config", null)) {
      assertThatThrownBy(target::probe).hasMessageContaining("expired or is not valid");
      Files.writeString(folder.resolve("token"), token + "\r\n");
      assertThat(target.probe()).startsWith("Kubernetes v1.");
    }
  }

  private void writePlugin(String script) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("plugin"), "#!/bin/sh\n" + script),
        PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void anExecPluginGetsItsArgumentsUntouchedAndMayChatOnStandardError() throws IOException {
    writePlugin(
        """
        echo 'logging in' >&2
        [ "$1" = 'a $b; c' ] && [ -n "$KUBERNETES_EXEC_INFO" ] || exit 1
        printf '{"kind":"ExecCredential","status":{"token":"%s"}}' "$TOKEN"
        """);

    assertThat(
            probe(
                whole(
                    "exec: {command: ./plugin, args: ['a $b; c'], env: [{name: TOKEN, value: '"
                        + token
                        + "'}]}")))
        .startsWith("Kubernetes v1.");
  }

  @Test
  void aFailedPluginIsNamedAndItsOutputIsNot() throws IOException {
    writePlugin("echo " + Lab.SECRET_MARKER + "; exit 3");

    assertThatThrownBy(() -> probe(whole("exec: {command: ./plugin}")))
        .hasMessageContainingAll("./plugin", "exit code 3")
        .hasMessageNotContaining(Lab.SECRET_MARKER);
  }

  @Test
  void anotherAuthoritysCertificateIsNamed() throws IOException {
    Files.writeString(folder.resolve("certs/ca.pem"), LabCertificate.generate().certificatePem());

    assertThatThrownBy(() -> probe(whole("token: " + token)))
        .hasMessageContaining("certificate")
        .hasMessageContaining("not trusted");
  }

  @Test
  void theServersNameIsCheckedAgainstTlsServerName() throws IOException {
    String named =
        whole("token: " + token).replace("    server:", "    tls-server-name: NAME\n    server:");

    assertThat(probe(named.replace("NAME", "localhost"))).startsWith("Kubernetes v1.");
    assertThatThrownBy(() -> probe(named.replace("NAME", "other.invalid")))
        .hasMessageContaining("not trusted");
  }

  @Test
  void switchingTheCurrentContextDoesNotMoveATargetInUse() throws IOException {
    Files.writeString(folder.resolve("config"), whole("token: " + token));

    try (Target target = target("config", null)) {
      String before = target.probe();
      Files.writeString(
          folder.resolve("config"),
          whole("token: " + token).replace("current-context: lab", "current-context: other"));
      assertThat(target.probe()).isEqualTo(before);
    }
  }

  @Test
  void aServerThatFindsNothingIsNotTakenForOneWithoutThePackage() throws IOException {
    Files.writeString(
        folder.resolve("config"),
        whole("token: " + token)
            .replace(
                lab.cluster().server().url().toString(), lab.cluster().server().url() + "/wrong"));

    try (Target target = target("config", null)) {
      assertThatThrownBy(
              () ->
                  Catalog.installed().module("harbor-tls-label").diagnose(target, Parameters.NONE))
          .hasMessageContaining("does not serve the Kubernetes API");
    }
  }

  /** The lab's API server takes only tokens, so a server that demands a certificate stands in. */
  @Test
  void aClientCertificateIsPresented() throws IOException {
    Files.writeString(folder.resolve("key.pem"), lab.certificate().keyPem());
    HttpsServer server = HttpsServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
    server.setHttpsConfigurator(
        new HttpsConfigurator(lab.certificate().sslContext()) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters tls = getSSLContext().getDefaultSSLParameters();
            tls.setNeedClientAuth(true);
            parameters.setSSLParameters(tls);
          }
        });
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write("{\"gitVersion\": \"v9\"}".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      String cluster =
          CLUSTER.replace("SERVER", "https://127.0.0.1:" + server.getAddress().getPort()) + CONTEXT;

      assertThat(probe(cluster + user("client-certificate: certs/ca.pem, client-key: key.pem")))
          .isEqualTo("Kubernetes v9");
      assertThatThrownBy(() -> probe(cluster + user(""))).isInstanceOf(TargetException.class);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void aClosedPortIsUnreachable() {
    String closed = "https://127.0.0.1:" + Loopback.freePort();

    assertThatThrownBy(
            () -> probe(whole("token: x").replace(lab.cluster().server().url().toString(), closed)))
        .hasMessageContaining(closed + " is unreachable");
  }

  @Test
  void brokenYamlNamesItsLineAndNotItsContent() {
    assertThatThrownBy(() -> probe(CONTEXT + "users:\n\t- token: " + Lab.SECRET_MARKER))
        .hasMessageContaining("line 6")
        .hasMessageNotContaining(Lab.SECRET_MARKER);
  }
}
