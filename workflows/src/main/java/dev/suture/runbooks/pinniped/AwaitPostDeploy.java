package dev.suture.runbooks.pinniped;

import dev.suture.plan.Check;
import dev.suture.plan.CheckSpec;
import dev.suture.plan.Command;
import java.time.Duration;
import java.util.List;

/** A Job other than the failed one completes, and the App then reconciles. */
public record AwaitPostDeploy(String namespace, String name, String failedJob)
    implements CheckSpec {

  @Override
  public String summary() {
    return "The rerun succeeds";
  }

  @Override
  public Duration deadline() {
    return Duration.ofMinutes(20);
  }

  /** By now the package is resumed, and a Job that has run cannot be taken back. */
  @Override
  public Check.Response onFailure() {
    return Check.Response.KEEP;
  }

  @Override
  public String advice() {
    return "Find the cause before you run this again: kubectl -n pinniped-supervisor logs job/pinniped-post-deploy-job";
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.of(
            "kubectl",
            "-n",
            namespace,
            "wait",
            "apps.kappctrl.k14s.io/" + name,
            "--for=condition=ReconcileSucceeded",
            "--timeout=20m"));
  }
}
