package dev.suture.lab.clusterapi;

import com.google.auto.service.AutoService;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Cache;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.StandIn;
import java.util.List;
import java.util.stream.Stream;

/**
 * The part of a Supervisor that upgrades clusters. It touches only Clusters that are in a vSphere
 * namespace and have the resolver's annotation, so other scenarios can share the API server.
 */
public abstract class Supervisor implements StandIn {
  /** Marks a vSphere namespace. */
  static final String NAMESPACE_LABEL = "vSphereClusterID";

  private final Dialect dialect;

  private Supervisor(Dialect dialect) {
    this.dialect = dialect;
  }

  @AutoService(StandIn.class)
  public static final class AtV1beta1 extends Supervisor {
    public AtV1beta1() {
      super(Dialect.V1BETA1);
    }
  }

  /** Needs a cluster of its own, since the lab does not convert between versions. */
  @AutoService(StandIn.class)
  public static final class AtV1beta2 extends Supervisor {
    public AtV1beta2() {
      super(Dialect.V1BETA2);
    }
  }

  @Override
  public String standsInFor() {
    return "the release resolver, and Cluster API's webhook and rollout";
  }

  @Override
  public List<Kind> crds() {
    return Stream.concat(dialect.kinds().stream(), Library.KINDS.stream()).toList();
  }

  @Override
  public void start(LabCluster cluster) {
    Api api = cluster.api();
    Library.stock(api);
    Webhooks webhooks = new Webhooks(cluster, dialect);
    webhooks.validating(
        "validation.cluster.cluster.x-k8s.io", new VersionRules(api, dialect)::review);
    webhooks.mutating(
        "tkr-resolver-cluster-webhook.tanzu.vmware.com", new Resolver(api, dialect)::review);
    webhooks.mutating("pause.cluster.tanzu.vmware.com", Pausing::review);

    TopologyController controller = new TopologyController(cluster, dialect);
    Cache clusters = cluster.cache(dialect.clusters());
    cluster.loop(
        dialect.clusters(),
        (key, loop) -> {
          if (clusters.find(key).filter(Resolver::isResolved).isPresent()) {
            controller.reconcile(key);
          }
        });
  }
}
