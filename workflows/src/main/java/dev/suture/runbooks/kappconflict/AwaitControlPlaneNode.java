package dev.suture.runbooks.kappconflict;

import dev.suture.plan.Check;
import dev.suture.plan.CheckSpec;
import dev.suture.plan.Command;
import java.time.Duration;
import java.util.List;

/**
 * Waits for the upgrade to move on.
 *
 * @param baseline the control plane Machines that were stuck
 */
public record AwaitControlPlaneNode(String namespace, String cluster, List<String> baseline)
    implements CheckSpec {
  @Override
  public String summary() {
    return "The stuck control plane node joins";
  }

  @Override
  public Duration deadline() {
    return Duration.ofMinutes(30);
  }

  /** The package has healed by now, and removing the overlay would not help the node. */
  @Override
  public Check.Response onFailure() {
    return Check.Response.KEEP;
  }

  @Override
  public String advice() {
    return "The package is healthy, so something else holds the node back. Keep the overlay, and look at the new node's pods and image pulls in the workload cluster.";
  }

  @Override
  public List<Command> commands() {
    return baseline.stream()
        .map(
            machine ->
                Command.of(
                    "kubectl",
                    "-n",
                    namespace,
                    "wait",
                    "machines.cluster.x-k8s.io/" + machine,
                    "--for=jsonpath={.status.phase}=Running",
                    "--timeout=" + deadline().toMinutes() + "m"))
        .toList();
  }

  /** The upgrade adds further machines as it goes, so only the stuck ones need to be running. */
  public boolean movedOn(List<KappConflictFacts.Machine> machines) {
    List<String> running =
        machines.stream()
            .filter(KappConflictFacts.Machine::running)
            .map(KappConflictFacts.Machine::name)
            .toList();
    boolean allRunning = !machines.isEmpty() && running.size() == machines.size();
    return allRunning || (!baseline.isEmpty() && running.containsAll(baseline));
  }
}
