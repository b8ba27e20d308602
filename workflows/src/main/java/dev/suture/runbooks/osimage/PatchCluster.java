package dev.suture.runbooks.osimage;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sets a Cluster's version and the image selector of every pool in one patch. The resolver denies
 * either half alone.
 *
 * @param fromVersion the version that the Cluster stores
 * @param fromRelease the name in its release label
 * @param selectors one for every pool, changed or not
 */
public record PatchCluster(
    ClusterRef cluster,
    String fromVersion,
    String fromRelease,
    Destination to,
    List<PoolSelector> selectors,
    Layout baseline)
    implements ChangeSpec {

  public record PoolSelector(String pool, @Nullable String before, String after) {}

  /** What the manual command needs to know of the Cluster's shape, which others may change. */
  public record Layout(long generation, Map<String, Pool.Place> places) {}

  @Override
  public Reversibility reversibility() {
    return Reversibility.IRREVERSIBLE;
  }

  @Override
  public String summary() {
    return "Upgrade cluster " + cluster.path() + " to " + to.release();
  }

  @Override
  public String object() {
    return "Cluster " + cluster.path();
  }

  @Override
  public List<Edit> edits() {
    List<Edit> edits = new ArrayList<>();
    edits.add(new Edit("spec.topology.version", fromVersion, to.release()));
    for (PoolSelector selector : selectors) {
      if (!selector.after().equals(selector.before())) {
        edits.add(new Edit(field(selector.pool()), selector.before(), selector.after()));
      }
    }
    return edits;
  }

  private static String field(String pool) {
    String part =
        pool.equals(Pool.CONTROL_PLANE)
            ? "controlPlane"
            : "workers.machineDeployments[" + pool + "]";
    return "spec.topology." + part + ".metadata.annotations[" + Pool.SELECTOR_ANNOTATION + "]";
  }

  @Override
  public List<Command> commands() {
    return List.of(ManualPatch.command(this));
  }

  @Override
  public String stays() {
    return "Once started, the upgrade of %s to %s goes on and cannot be taken back."
        .formatted(cluster.path(), to.release());
  }
}
