package dev.suture.lab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.servers.ApiServer;
import dev.suture.lab.servers.Identity;
import dev.suture.lab.servers.LabCertificate;
import dev.suture.lab.testing.Cli;
import dev.suture.lab.testing.Result;
import dev.suture.lab.testing.SharedLab;
import dev.suture.programs.Loopback;
import dev.suture.serve.Server;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What {@code doctor} and {@code serve} say about a setup that is wrong, and TLS. */
@ExtendWith(SharedLab.class)
class SetupIT {
  private static final String TOKEN = "a-token-for-this-test";

  private final Lab lab = SharedLab.lab();
  private final int port = Loopback.freePort();
  private final ObjectNode config =
      Json.yaml(
          """
          version: 1
          users: {admin: {roles: [admin], token: "file:suture.token"}}
          scan: {enabled: false}
          """);

  @TempDir Path folder;

  @BeforeEach
  void startFromAGoodConfig() throws IOException {
    Files.writeString(folder.resolve("suture.token"), TOKEN);
    config.putObject("server").put("listen", "127.0.0.1:" + port);
    config
        .putObject("temporal")
        .put("address", lab.temporal().address())
        .put("taskQueue", SharedLab.unique("setup"));
  }

  @Test
  void doctorNamesEachTargetsTroubleAndChecksTheRest() throws IOException {
    GuestCluster guest = GuestCluster.plant(lab.cluster(), SharedLab.unique("doctor"), "web");
    ApiServer api = lab.cluster().server();
    Identity reader =
        lab.cluster()
            .accounts()
            .user(
                SharedLab.unique("reader"),
                "{apiGroups: ['*'], resources: ['*'], verbs: [get, list]}");
    target("good", api.admin(), api.url());
    target("reader", reader, api.url());
    target("expired", new Identity("gone", "an-expired-token"), api.url());
    target("dead", api.admin(), URI.create("https://127.0.0.1:" + Loopback.freePort()));
    config.withObject("/targets/jump").put("site", "dmz").putObject("host").put("folder", ".");
    config.withObject("/users/bo").put("token", "file:bo.token").putArray("roles").add("viewer");

    Result doctor = suture("doctor", "-o", "json");

    assertThat(doctor.exitCode()).isEqualTo(1);
    Map<String, String> found = findings(doctor);
    assertThat(found.get("temporal")).startsWith("ok");
    assertThat(found.get("store")).startsWith("ok");
    assertThat(found.get("temporal access")).startsWith("warning").contains("equals admin");
    assertThat(found.get("kapp-controller-conflict on good")).startsWith("ok");
    assertThat(found.get("kapp-controller-conflict on reader"))
        .startsWith("failed")
        .contains("create secrets");
    assertThat(found.get("target expired")).startsWith("failed").contains("expired");
    assertThat(found.get("target dead")).startsWith("failed").contains("127.0.0.1");
    assertThat(found.get("site dmz")).startsWith("failed").contains("suture serve --site dmz");
    assertThat(found.get("users")).startsWith("failed").contains("bo.token does not exist");
    guest.remove();
  }

  @Test
  void aSitesWorkerHasNoApiAndNoStoreAndDoctorSeesIt() throws IOException {
    config.withObject("/targets/jump").put("site", "dmz").putObject("host").put("folder", ".");

    try (Server site = Server.startSite(write(), "dmz")) {
      assertThat(site.routes())
          .extracting("path")
          .containsExactlyInAnyOrder("/healthz", "/readyz", "/metrics");
      assertThat(Loopback.answers(port, "/readyz")).isTrue();
      assertThat(folder.resolve("data")).doesNotExist();
      await()
          .until(() -> findings(suture("doctor", "-o", "json")).get("site dmz").startsWith("ok"));
    }
  }

  @Test
  void anAbsentTemporalIsAnErrorAndNeverAFallback() throws IOException {
    config.withObject("/temporal").put("namespace", "nowhere");
    assertThat(failure("serve")).contains("has no namespace 'nowhere'. Create it");

    String address = "127.0.0.1:" + Loopback.freePort();
    config.withObject("/temporal").put("address", address);
    assertThat(failure("serve")).contains("Temporal at " + address + " does not answer");
    assertThat(findings(suture("doctor", "-o", "json")).get("temporal")).startsWith("failed");
    assertThat(folder.resolve("data/temporal")).doesNotExist();
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(port, 1, Loopback.ADDRESS)) {
      assertThat(failure("serve")).contains("Cannot listen on 127.0.0.1:" + taken.getLocalPort());
    }
  }

  @Test
  void servesTlsToAClientThatTrustsItAndNothingInTheClear() throws IOException {
    useTls(lab.certificate().keyPem());

    try (Server server = Server.start(write())) {
      assertThat(server.url()).isEqualTo("https://127.0.0.1:" + port);
      suture("runs").succeeded();

      Map<String, String> env =
          new HashMap<>(Map.of("SUTURE_URL", server.url(), "SUTURE_TOKEN", TOKEN));
      assertThat(Cli.run(folder, env, "runs").err()).contains("is not trusted", "SUTURE_CA_FILE");
      env.put("SUTURE_CA_FILE", "certificate.pem");
      Cli.run(folder, env, "runs").succeeded();
      assertThat(Loopback.answers(port, "/healthz")).isFalse();
    }
  }

  @Test
  void refusesAKeyThatIsNotTheCertificates() throws IOException {
    useTls(LabCertificate.generate().keyPem());
    assertThat(suture("serve").err()).contains("key.pem is not the key of");

    useTls("not a key");
    assertThat(suture("serve").err()).contains("must be a PEM certificate").hasLineCount(1);
  }

  private void useTls(String key) throws IOException {
    Files.writeString(folder.resolve("certificate.pem"), lab.certificate().certificatePem());
    Files.writeString(folder.resolve("key.pem"), key);
    config.withObject("/server/tls").put("certificate", "certificate.pem").put("key", "key.pem");
  }

  private void target(String name, Identity identity, URI server) {
    Path file = lab.cluster().server().writeKubeconfig(folder.resolve(name), identity, server);
    config.withObject("/targets/" + name + "/kubernetes").put("kubeconfig", file.toString());
  }

  private static Map<String, String> findings(Result doctor) {
    Map<String, String> byCheck = new HashMap<>();
    for (JsonNode finding : doctor.json()) {
      String text = finding.path("status").asText() + " " + finding.path("message").asText();
      byCheck.put(finding.path("check").asText(), text);
    }
    return byCheck;
  }

  private String failure(String command) throws IOException {
    Result result = suture(command);
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.err()).hasLineCount(1);
    return result.err();
  }

  private Result suture(String... arguments) throws IOException {
    write();
    return Cli.run(folder, Map.of(), arguments);
  }

  private Path write() throws IOException {
    return Files.writeString(folder.resolve("suture.yaml"), config.toPrettyString());
  }
}
