package dev.suture.tkgi;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.runbooks.tkgi.WorkerNode;
import dev.suture.runbooks.tkgi.WorkersReady;
import dev.suture.targets.Target;
import dev.suture.text.Text;
import java.util.List;
import java.util.Map;

/** Compares the cluster's nodes with BOSH's workers. */
final class WorkersReadyHandler implements CheckHandler<WorkersReady> {
  @Override
  public Class<WorkersReady> type() {
    return WorkersReady.class;
  }

  @Override
  public Observation observe(WorkersReady spec, Target target, Map<String, String> data) {
    TkgiTarget tkgi = TkgiTarget.of(target);
    List<WorkerNode> workers =
        Workers.read(
            tkgi.director().deployments().instances(spec.deployment()),
            tkgi.kubernetes(spec.target()));
    if (workers.isEmpty()) {
      return new Observation.Pending("BOSH lists no worker");
    }
    List<String> lagging =
        workers.stream()
            .filter(worker -> worker.standing() != WorkerNode.Standing.READY)
            .map(WorkerNode::describe)
            .toList();
    if (!lagging.isEmpty()) {
      return new Observation.Pending(Text.some(lagging) + ".");
    }
    List<String> nodes = workers.stream().map(WorkerNode::node).toList();
    return new Observation.Passed(
        "AWS knows every worker, and each is Ready: " + Text.some(nodes) + ".");
  }
}
