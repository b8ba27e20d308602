package dev.suture.runbooks.tkgi;

import java.util.List;

/**
 * The traces of the upgrade that failed, so that they are not taken for those of the next.
 *
 * @param errandTask the BOSH task of its errand; whatever follows has a higher id
 * @param description what TKGI says of it
 * @param upgradeTasks the ids of TKGI's tasks for the cluster so far
 */
public record FailedUpgrade(long errandTask, String description, List<String> upgradeTasks) {

  /** Whether the cluster now shows a later upgrade, running or ended. */
  public boolean followedBy(TkgiCluster cluster) {
    boolean failedAnew = cluster.upgradeFailed() && !cluster.description().equals(description);
    return cluster.upgrading() || cluster.upgradeSucceeded() || failedAnew;
  }
}
