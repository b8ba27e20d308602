package dev.suture.lab.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.servers.AuditLog;
import dev.suture.lab.servers.Identity;
import dev.suture.lab.testing.SharedLab;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.net.SocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedLab.class)
class FaultProxyIT {
  private final String namespace = SharedLab.unique("proxy");
  private LabCluster cluster;
  private Identity user;
  private FaultProxy proxy;
  private KubernetesClient client;

  @BeforeEach
  void connect(Lab lab) {
    cluster = lab.cluster();
    cluster.api().ensureNamespace(namespace);
    user =
        cluster.accounts().user(namespace, "{apiGroups: [''], resources: [secrets], verbs: ['*']}");
    proxy = new FaultProxy(cluster.server().url(), lab.certificate().sslContext());
    ConfigBuilder config = new ConfigBuilder(cluster.client().getConfiguration());
    config.withMasterUrl(proxy.url().toString()).withOauthToken(user.token());
    client = new KubernetesClientBuilder().withConfig(config.build()).build();
    await().ignoreExceptions().until(() -> secret().get() == null);
  }

  @AfterEach
  void disconnect() {
    client.close();
    proxy.close();
  }

  @Test
  void watchesStreamThroughAndRightsStillApply() {
    try (SharedIndexInformer<Secret> watch = client.secrets().inNamespace(namespace).inform()) {
      secret().create();

      await().until(() -> watch.getStore().list().size() == 1);
    }
    assertThat(proxy.journal()).anyMatch(request -> request.query().contains("watch=true"));
    assertThatThrownBy(() -> client.pods().inNamespace(namespace).list())
        .hasMessageContaining("forbidden");
  }

  @Test
  void theAuditLogHasRealWritesOnlyAndNoSecretBody() {
    secret().dryRun().create();
    secret().create();
    assertThatThrownBy(() -> secret().create()).hasMessageContaining("already exists");
    secret().dryRun().delete();
    secret().delete();

    await().untilAsserted(() -> assertThat(writes()).last().isEqualTo("delete secrets"));
    assertThat(writes()).containsExactly("create secrets", "delete secrets");
    assertThat(proxy.journal()).filteredOn(Request::isWrite).hasSize(3);
    assertThat(cluster.server().auditLog().file()).content().doesNotContain(Lab.SECRET_MARKER);
  }

  @Test
  void aHeldWriteLandsOnReleaseAfterItsSenderHasGone(Lab lab) throws IOException {
    Rule rule = proxy.hold(Request.write("/secrets"), 1);
    String body = "{\"metadata\":{\"name\":\"probe\"}}";
    String request =
        String.join(
            "\r\n",
            "POST /api/v1/namespaces/" + namespace + "/secrets HTTP/1.1",
            "Host: localhost",
            "Authorization: Bearer " + user.token(),
            "Content-Type: application/json",
            "Content-Length: " + body.length(),
            "",
            body);
    SocketFactory sockets = lab.certificate().sslContext().getSocketFactory();
    try (Socket sender = sockets.createSocket(proxy.url().getHost(), proxy.url().getPort())) {
      sender.getOutputStream().write(request.getBytes(UTF_8));
      rule.awaitHit();
    }
    assertThat(exists()).isFalse();

    rule.release();

    await().until(this::exists);
  }

  @Test
  void aHeldReplyArrivesOnRelease() {
    Rule rule = proxy.holdReply(Request.write("/secrets"), 1);
    CompletableFuture<Secret> sent = CompletableFuture.supplyAsync(() -> secret().create());
    rule.awaitHit();
    assertThat(exists()).isTrue();
    assertThat(sent).isNotDone();

    rule.release();

    assertThat(sent.join().getMetadata().getUid()).isNotEmpty();
  }

  @Test
  void aDroppedReplyFailsTheSenderThoughTheWriteLanded() {
    proxy.dropReply(Request.write("POST", "/secrets"), FaultProxy.ALWAYS);

    assertThatThrownBy(() -> secret().create()).isInstanceOf(KubernetesClientException.class);
    assertThat(exists()).isTrue();
  }

  @Test
  void anInjectedAnswerNeverReachesTheServer() {
    proxy.answer(Request.write("/secrets"), 1, 429);

    assertThatThrownBy(() -> secret().create())
        .isInstanceOfSatisfying(
            KubernetesClientException.class, e -> assertThat(e.getCode()).isEqualTo(429));
    assertThat(exists()).isFalse();
    secret().create();
    assertThat(exists()).isTrue();
  }

  private Resource<Secret> secret() {
    SecretBuilder secret = new SecretBuilder().addToStringData("key", Lab.SECRET_MARKER);
    secret.withNewMetadata().withName("probe").endMetadata();
    return client.secrets().inNamespace(namespace).resource(secret.build());
  }

  private boolean exists() {
    return cluster.api().find(Kind.SECRET, new Key(namespace, "probe")).isPresent();
  }

  private List<String> writes() {
    AuditLog log = cluster.server().auditLog();
    return log.writes(user.user(), 0).stream().map(AuditLog.Write::action).toList();
  }
}
