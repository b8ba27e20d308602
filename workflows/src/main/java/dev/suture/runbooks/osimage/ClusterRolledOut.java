package dev.suture.runbooks.osimage;

import dev.suture.plan.Check;
import dev.suture.plan.CheckSpec;
import dev.suture.plan.Command;
import java.time.Duration;
import java.util.List;

/**
 * Every machine runs the pinned release and image, and the cluster is healthy.
 *
 * @param baseline the UIDs of the machines that the new images replace
 */
public record ClusterRolledOut(ClusterRef cluster, Destination to, List<String> baseline)
    implements CheckSpec {

  @Override
  public String summary() {
    return "Every machine runs " + to.release();
  }

  @Override
  public Duration deadline() {
    return Duration.ofHours(24);
  }

  @Override
  public Check.Response onFailure() {
    return Check.Response.KEEP;
  }

  @Override
  public String advice() {
    return "Do not put the old version back. See which machine holds the rollout up: "
        + commands().get(0).toShell();
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.of(
            "kubectl",
            "get",
            "machines.cluster.x-k8s.io",
            "-n",
            cluster.namespace(),
            "-l",
            "cluster.x-k8s.io/cluster-name=" + cluster.name()));
  }
}
