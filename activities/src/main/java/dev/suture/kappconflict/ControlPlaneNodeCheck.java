package dev.suture.kappconflict;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.runbooks.kappconflict.AwaitControlPlaneNode;
import dev.suture.runbooks.kappconflict.KappConflictFacts;
import dev.suture.targets.Target;
import dev.suture.text.Text;
import java.util.List;
import java.util.Map;

/** Watches the control plane's Machines. */
final class ControlPlaneNodeCheck implements CheckHandler<AwaitControlPlaneNode> {
  @Override
  public Class<AwaitControlPlaneNode> type() {
    return AwaitControlPlaneNode.class;
  }

  @Override
  public Observation observe(AwaitControlPlaneNode spec, Target target, Map<String, String> data) {
    List<KappConflictFacts.Machine> machines =
        ClusterStates.readMachines(KubernetesTarget.of(target), spec.namespace(), spec.cluster());
    String phases =
        Text.some(
            machines.stream().map(machine -> machine.name() + " is " + machine.phase()).toList());
    return spec.movedOn(machines)
        ? new Observation.Passed(
            "The package has reconciled and the upgrade has moved on: " + phases + ".")
        : new Observation.Pending(
            "Control plane Machines: " + (machines.isEmpty() ? "none" : phases) + ".");
  }
}
