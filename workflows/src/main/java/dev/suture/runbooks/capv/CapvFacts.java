package dev.suture.runbooks.capv;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a cluster shows of its CAPV controller.
 *
 * @param target the name of the target that was read
 * @param manager null if there is no such Deployment
 * @param logProblem why the manager's log could not be read, if it was needed and could not
 */
public record CapvFacts(
    String target,
    @Nullable Manager manager,
    List<VSphereCluster> clusters,
    @Nullable String logProblem) {

  /**
   * The Deployment that runs the reconciler.
   *
   * @param image that of the container named {@code manager}; empty if it has none
   * @param stuck why a pod with that image cannot start, if one cannot
   */
  public record Manager(
      String uid,
      String image,
      long replicas,
      boolean paused,
      boolean optedOut,
      @Nullable String stuck) {}

  /**
   * One VSphereCluster.
   *
   * @param vCenterProblem the message of its VCenterAvailable condition, while that is false
   * @param logged the datacenter error, if the manager's log has it for this cluster
   */
  public record VSphereCluster(
      String namespace,
      String name,
      boolean ready,
      @Nullable String vCenterProblem,
      @Nullable String logged) {

    public boolean conditionShowsFault() {
      return vCenterProblem != null && DatacenterError.in(vCenterProblem);
    }

    /** The log is history, so it counts only where the status has nothing newer to say. */
    public boolean unexplained() {
      return !ready && vCenterProblem == null;
    }

    boolean showsFault() {
      return conditionShowsFault() || (unexplained() && logged != null);
    }

    String qualifiedName() {
      return namespace + "/" + name;
    }
  }
}
