package dev.suture.lab;

import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.servers.Identity;

/** What a worker may do on a lab cluster. */
public final class WorkerRights {
  private static final String NAMESPACE = "suture-system";

  private WorkerRights() {}

  /** A service account with a worker's rights. One for each worker keeps their writes apart. */
  public static Identity grant(LabCluster cluster, String account) {
    Identity identity = cluster.accounts().serviceAccount(new Key(NAMESPACE, account));
    cluster.accounts().bind(identity, "cluster-admin");
    return identity;
  }

  /**
   * Gives workers the rights that are granted one namespace at a time. An admin has them already.
   */
  public static void extendTo(LabCluster cluster, String harborNamespace) {}
}
