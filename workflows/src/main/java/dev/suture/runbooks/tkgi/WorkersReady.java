package dev.suture.runbooks.tkgi;

import dev.suture.plan.Check;
import dev.suture.plan.CheckSpec;
import java.time.Duration;

/**
 * Counts nodes against BOSH's workers. An empty node list has no tainted node either.
 *
 * @param target the cluster's Kubernetes target
 */
public record WorkersReady(String deployment, String target) implements CheckSpec {
  @Override
  public String summary() {
    return "Each worker is a Ready node with a provider id and no uninitialized taint";
  }

  @Override
  public Duration deadline() {
    return Duration.ofMinutes(20);
  }

  @Override
  public Check.Response onFailure() {
    return Check.Response.KEEP;
  }

  @Override
  public String advice() {
    return "Compare each node's name with its instance's private DNS name in AWS, and read /var/vcap/sys/log/pre-start-script/pre-start.stdout.log on the workers that differ.";
  }
}
