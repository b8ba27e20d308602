package dev.suture.lab.cluster;

import java.util.List;

/**
 * Plays a controller that the lab cannot run. Register it with {@code @AutoService}; each cluster
 * that {@linkplain LabCluster#use uses} it gets its own instance.
 *
 * <p>A stand-in reacts to what was written, with the real system's delays, stale statuses and
 * errors. It never knows who is writing, and uses none of the product's model or decisions.
 */
public interface StandIn {
  /** What it stands in for, as the demo should say it: "cert-manager". */
  String standsInFor();

  /** The custom resources to install before it starts. */
  default List<Kind> crds() {
    return List.of();
  }

  /** Starts its loops. They stop with the cluster. */
  void start(LabCluster cluster);
}
