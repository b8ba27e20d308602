package dev.suture.lab.chaos;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.WorkerRights;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.proxy.FaultProxy;
import dev.suture.lab.proxy.Request;
import dev.suture.lab.servers.ApiServer;
import dev.suture.lab.servers.AuditLog;
import dev.suture.lab.servers.Identity;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A lane with its own account on a cluster, so that the audit log tells its writes apart. */
final class KubeLane implements Lane {
  private static final Map<String, String> METHODS =
      Map.of("create", "POST", "patch", "PATCH", "delete", "DELETE");

  private final Book book;
  private final String target;
  private final LabCluster cluster;
  private final Identity identity;
  private final FaultProxy proxy;
  private final Path kubeconfig;
  private int planted;
  private long mark;

  KubeLane(Book book, String target, LabCluster cluster, Path folder) {
    this.book = book;
    this.target = target;
    this.cluster = cluster;
    ApiServer server = cluster.server();
    identity = WorkerRights.grant(cluster, target);
    proxy = new FaultProxy(server.url(), server.certificate().sslContext());
    kubeconfig =
        server.writeKubeconfig(folder.resolve(target + ".kubeconfig"), identity, proxy.url());
  }

  @Override
  public Book book() {
    return book;
  }

  @Override
  public String target() {
    return target;
  }

  @Override
  public void addTo(ObjectNode config) {
    config
        .withObject("/targets/" + target + "/kubernetes")
        .put("kubeconfig", kubeconfig.toString());
  }

  @Override
  public Subject plant(boolean rollsBack) {
    proxy.reset();
    mark = cluster.server().auditLog().mark();
    planted++;
    String namespace = target + "-" + planted;
    return switch (book) {
      case KAPP_CONTROLLER_CONFLICT -> OverlaySubject.kappController(cluster, namespace, rollsBack);
      case HARBOR_TLS_LABEL -> OverlaySubject.harbor(cluster, rollsBack);
      case CAPV_DATACENTER -> CapvSubject.plant(cluster, rollsBack);
      case OS_IMAGE_UPGRADE -> UpgradeSubject.plant(cluster, namespace);
      case PINNIPED_JOB -> {
        if (rollsBack) {
          proxy.answer(Write.DELETE_JOB::matches, FaultProxy.ALWAYS, 403);
        }
        yield PinnipedSubject.plant(cluster);
      }
      case CAPV_BOM, TKGI_AWS_HOSTNAME ->
          throw new IllegalStateException(book + " needs no cluster");
    };
  }

  @Override
  public List<String> journal() {
    return cluster.server().auditLog().writes(identity.user(), mark).stream()
        .map(write -> nameOf(book, write))
        .toList();
  }

  /** The label of one of the runbook's writes, or else a description. */
  static String nameOf(Book book, AuditLog.Write logged) {
    String path = "/" + logged.resource() + "/" + logged.name();
    String body = logged.body().isMissingNode() ? "{}" : logged.body().toString();
    Request request = new Request(METHODS.getOrDefault(logged.verb(), "PUT"), path, "", body);
    if (Write.isFence(request)) {
      return Evidence.FENCE;
    }
    return Stream.concat(book.writes().stream(), book.undos().stream())
        .filter(write -> write.matches(request))
        .map(Write::label)
        .findFirst()
        .orElse(logged.action() + " " + logged.namespace() + "/" + logged.name());
  }

  @Override
  public List<FaultProxy> proxies() {
    return List.of(proxy);
  }

  @Override
  public List<String> secrets() {
    return List.of(identity.token());
  }

  @Override
  public void close() {
    proxy.close();
  }
}
