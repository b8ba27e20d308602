package dev.suture.runbooks.osimage;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A Cluster, and what its Supervisor offers.
 *
 * @param release the name in the Cluster's release label, or empty
 * @param managedBy the object whose controller writes this Cluster's spec, or empty
 * @param classSelectors by pool, the selector of the ClusterClass, for pools without their own
 */
public record UpgradeFacts(
    ClusterRef cluster,
    long generation,
    boolean deleting,
    boolean optedOut,
    String managedBy,
    String release,
    List<Pool> pools,
    Map<String, String> classSelectors,
    Rollout rollout,
    List<Release> releases) {

  /** Empty if it was removed from the Supervisor, as old releases are. */
  Optional<Release> currentRelease() {
    return releases.stream().filter(offered -> offered.name().equals(release)).findFirst();
  }

  /** The release's name says more than the stored version, which lacks the last suffix. */
  Optional<ReleaseVersion> currentVersion() {
    Optional<ReleaseVersion> stored = ReleaseVersion.parse(rollout.version());
    return stored.map(
        version ->
            ReleaseVersion.parse(release).filter(name -> name.startsWith(version)).orElse(version));
  }

  String selectorOf(Pool pool) {
    return pool.selector() != null ? pool.selector() : classSelectors.getOrDefault(pool.name(), "");
  }
}
