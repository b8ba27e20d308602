package dev.suture.osimage;

import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.WriteContext;
import dev.suture.clusterapi.ClusterApi;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Patch;
import dev.suture.kubernetes.Right;
import dev.suture.kubernetes.Rights;
import dev.suture.kubernetes.WriteMode;
import dev.suture.plan.Assurance;
import dev.suture.plan.Receipt;
import dev.suture.runbooks.osimage.ClusterRef;
import dev.suture.runbooks.osimage.PatchCluster;
import dev.suture.runbooks.osimage.PatchCluster.PoolSelector;
import dev.suture.runbooks.osimage.Pool;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sends the upgrade's one patch, and only after a dry run has resolved to what was approved. */
final class PatchClusterHandler implements ChangeHandler<PatchCluster> {
  private static final String MARK = "suture.dev/upgraded-by";

  @Override
  public Class<PatchCluster> type() {
    return PatchCluster.class;
  }

  @Override
  public Assurance preflight(PatchCluster change, Target target) {
    KubernetesTarget kubernetes = KubernetesTarget.of(target);
    ClusterApi api = Topology.api(kubernetes);
    ClusterRef cluster = change.cluster();
    Rights.require(
        kubernetes, Right.onObject(api.clusters(), cluster.namespace(), cluster.name(), "patch"));
    Topology now = Topology.read(kubernetes, api, cluster);
    rehearse(change, kubernetes, api, patch(change, now, "preflight"));
    return Assurance.DRY_RUN_PASSED;
  }

  @Override
  public Receipt apply(PatchCluster change, WriteContext context) {
    KubernetesTarget target = KubernetesTarget.of(context.target());
    ClusterApi api = Topology.api(target);
    Topology now = Topology.read(target, api, change.cluster());
    // Webhooks rewrite the version and pause the Cluster, so it never reads back as it was sent.
    if (context.mark().equals(now.cluster().annotations().get(MARK))) {
      return Receipt.written();
    }
    if (now.departureFrom(change.to()).isEmpty()
        && hasSelectors(now, change, PoolSelector::after)) {
      return Receipt.found("Somebody else had already started this very upgrade.");
    }
    if (now.cluster().optedOut()) {
      throw TargetException.refused("The Cluster now has the annotation " + KubeObject.OPT_OUT);
    }
    Patch patch = patch(change, now, context.mark());
    // The library can change between attempts without the Cluster changing.
    rehearse(change, target, api, patch);
    context.write(() -> target.patch(api.clusters(), patch, WriteMode.REAL));
    return Receipt.written();
  }

  private static void rehearse(
      PatchCluster change, KubernetesTarget target, ClusterApi api, Patch patch) {
    Topology result = new Topology(target.patch(api.clusters(), patch, WriteMode.DRY_RUN));
    Optional<String> departure = result.departureFrom(change.to());
    if (departure.isPresent()) {
      throw TargetException.refused("A dry run of the patch gave " + departure.get() + ".");
    }
  }

  /** Refuses unless the Cluster is as the plan found it. */
  private static Patch patch(PatchCluster change, Topology now, String mark) {
    if (now.paused() || now.cluster().deleting()) {
      throw TargetException.refused("The Cluster was paused or deleted after the plan was made.");
    }
    boolean unchanged =
        now.version().equals(change.fromVersion())
            && now.release().equals(change.fromRelease())
            && hasSelectors(now, change, PoolSelector::before);
    if (!unchanged) {
      throw TargetException.refused(
          "The Cluster's version, pools or image selectors changed after the plan was made.");
    }
    Patch patch = Patch.on(now.cluster()).set(Topology.VERSION, change.to().release());
    for (Pool pool : now.pools()) {
      for (PoolSelector selector : change.selectors()) {
        if (selector.pool().equals(pool.name())) {
          patch.set(pool.place().pointer() + Topology.SELECTOR, selector.after());
        }
      }
    }
    return patch.annotate(MARK, mark);
  }

  private static boolean hasSelectors(
      Topology now, PatchCluster change, Function<PoolSelector, @Nullable String> side) {
    Map<String, @Nullable String> actual = new HashMap<>();
    now.pools().forEach(pool -> actual.put(pool.name(), pool.selector()));
    Map<String, @Nullable String> planned = new HashMap<>();
    change.selectors().forEach(selector -> planned.put(selector.pool(), side.apply(selector)));
    return actual.equals(planned);
  }
}
