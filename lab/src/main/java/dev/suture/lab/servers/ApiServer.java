package dev.suture.lab.servers;

import dev.suture.programs.ChildProcess;
import dev.suture.programs.Loopback;
import dev.suture.programs.PidFile;
import dev.suture.programs.Program;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A real kube-apiserver with RBAC and an audit log. */
public final class ApiServer implements AutoCloseable {

  private static final String MASTERS = "system:masters";
  private static final int CONCURRENT_REQUESTS = 128;

  /** As in Tanzu's releases from 1.26. What the lab itself plants is exempt. */
  private static final String RESTRICTED_BY_DEFAULT =
      """
      apiVersion: apiserver.config.k8s.io/v1
      kind: AdmissionConfiguration
      plugins:
      - name: PodSecurity
        configuration:
          apiVersion: pod-security.admission.config.k8s.io/v1
          kind: PodSecurityConfiguration
          defaults: {enforce: restricted, enforce-version: latest}
          exemptions:
            usernames: [stand-ins]
            namespaces: [kube-system, tkg-system, vmware-system-csi]
      """;

  private final String name;
  private final Path folder;
  private final LabCertificate certificate;
  private final int port = Loopback.freePort();
  private final Identity admin = new Identity("admin", UUID.randomUUID().toString());
  private final Identity standIns = new Identity("stand-ins", UUID.randomUUID().toString());
  private final Identity controllers = new Identity("controllers", UUID.randomUUID().toString());
  private final List<String> command = new ArrayList<>();
  private final ServiceNetwork network;
  private volatile @Nullable ChildProcess process;

  /** Prepares a server; {@link #start} runs it. The name is also its prefix in etcd. */
  public ApiServer(
      String name, Path folder, Etcd etcd, LabCertificate certificate, ServiceNetwork network) {
    this.network = network;
    this.name = name;
    this.folder = folder;
    this.certificate = certificate;
    Path key = PrivateFiles.write(folder.resolve("server.key"), certificate.keyPem());
    Path cert = PrivateFiles.write(folder.resolve("server.crt"), certificate.certificatePem());
    String users = row(admin, MASTERS) + row(standIns, MASTERS) + row(controllers, "lab");
    Path tokens = PrivateFiles.write(folder.resolve("tokens.csv"), users);
    Path policy = PrivateFiles.write(folder.resolve("audit-policy.yaml"), AuditLog.POLICY);
    command.addAll(
        List.of(
            KubernetesPrograms.find(Program::kubeApiServer).toString(),
            "--etcd-servers=" + etcd.url(),
            "--etcd-prefix=/" + name + "/registry",
            "--bind-address=" + Loopback.HOST,
            "--advertise-address=" + Loopback.HOST,
            "--secure-port=" + port,
            "--endpoint-reconciler-type=none",
            "--service-cluster-ip-range=10.96.0.0/16",
            "--tls-cert-file=" + cert,
            "--tls-private-key-file=" + key,
            "--token-auth-file=" + tokens,
            "--authorization-mode=RBAC",
            "--service-account-issuer=https://kubernetes.default.svc",
            "--service-account-key-file=" + key,
            "--service-account-signing-key-file=" + key,
            // Nothing here creates each namespace's default account, or untaints a ready node.
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
            "--enable-priority-and-fairness=false",
            "--profiling=false",
            "--audit-policy-file=" + policy,
            "--audit-log-path=" + auditLog().file(),
            "--audit-log-maxsize=10000"));
  }

  /** From the next start, a namespace with no label enforces Pod Security's strictest level. */
  public void restrictPodsByDefault() {
    Path file = PrivateFiles.write(folder.resolve("admission.yaml"), RESTRICTED_BY_DEFAULT);
    command.add("--admission-control-config-file=" + file);
  }

  /** Returns once the server is ready. After {@link #close} it comes back on the same port. */
  public void start() {
    ProcessBuilder program = new ProcessBuilder(command);
    // Go collects garbage a third as often, which trades memory for CPU.
    program.environment().putIfAbsent("GOGC", "300");
    network.attach(program);
    ChildProcess started =
        ChildProcess.start("kube-apiserver", program, folder.resolve("kube-apiserver.log"));
    process = started;
    new PidFile(folder.resolve("kube-apiserver.pid")).write(started.handle());
    try (KubernetesClient client = connect(admin)) {
      started.awaitReady(() -> isReady(client), Duration.ofMinutes(4));
    }
  }

  /** Kills the server: a graceful stop would wait a minute for open watches. */
  @Override
  public void close() {
    ChildProcess running = process;
    if (running != null) {
      running.kill();
    }
  }

  public void restart() {
    close();
    start();
  }

  public URI url() {
    return URI.create("https://" + Loopback.HOST + ":" + port);
  }

  public LabCertificate certificate() {
    return certificate;
  }

  public Identity admin() {
    return admin;
  }

  /** A second admin, so that the audit log tells the lab's own writes from a person's. */
  public Identity standIns() {
    return standIns;
  }

  /** Who the real controllers log in as. It has no right until it is given one. */
  public Identity controllers() {
    return controllers;
  }

  public ServiceNetwork network() {
    return network;
  }

  public AuditLog auditLog() {
    return new AuditLog(folder.resolve("audit.log"));
  }

  /** A new client, which the caller closes. It does not retry. */
  public KubernetesClient connect(Identity identity) {
    Config config =
        new ConfigBuilder(Config.empty())
            .withMasterUrl(url().toString())
            .withCaCertData(certificate.certificateBase64())
            .withOauthToken(identity.token())
            .withRequestTimeout(60_000)
            .withRequestRetryBackoffLimit(0)
            .withWatchReconnectInterval(100)
            .withMaxConcurrentRequests(CONCURRENT_REQUESTS)
            .withMaxConcurrentRequestsPerHost(CONCURRENT_REQUESTS)
            .build();
    return new KubernetesClientBuilder().withConfig(config).build();
  }

  /** Writes a kubeconfig for this server, reached at its own URL or through a proxy's. */
  public Path writeKubeconfig(Path file, Identity identity, URI server) {
    return PrivateFiles.write(file, kubeconfig(identity, server));
  }

  /** The text of such a kubeconfig. */
  public String kubeconfig(Identity identity, URI server) {
    String content =
        """
        apiVersion: v1
        kind: Config
        current-context: %1$s
        contexts:
        - name: %1$s
          context: {cluster: %1$s, user: %1$s}
        clusters:
        - name: %1$s
          cluster:
            server: %2$s
            certificate-authority-data: %3$s
        users:
        - name: %1$s
          user:
            token: %4$s
        """;
    return content.formatted(name, server, certificate.certificateBase64(), identity.token());
  }

  private static String row(Identity identity, String group) {
    return String.join(",", identity.token(), identity.user(), identity.user(), group) + "\n";
  }

  private static boolean isReady(KubernetesClient client) {
    try {
      return "ok".equals(client.raw("/readyz"));
    } catch (KubernetesClientException e) {
      return false;
    }
  }
}
