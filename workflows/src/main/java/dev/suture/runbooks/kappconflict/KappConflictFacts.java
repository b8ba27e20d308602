package dev.suture.runbooks.kappconflict;

import dev.suture.runbooks.carvel.PackageFacts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A workload cluster's kapp-controller package, and the state of its upgrade.
 *
 * @param kappController null if the cluster has no such package
 */
public record KappConflictFacts(@Nullable PackageFacts kappController, ClusterState cluster) {

  /** What Cluster API says about the cluster. */
  public record ClusterState(
      boolean exists, boolean optedOut, List<Machine> machines, List<ControlPlane> controlPlanes) {}

  /** One machine of the control plane. */
  public record Machine(String name, String phase, String version) {
    public boolean running() {
      return phase.equals("Running");
    }
  }

  /** A KubeadmControlPlane. */
  public record ControlPlane(
      String name, long replicas, long ready, String version, String wantedVersion) {}
}
