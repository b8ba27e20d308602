package dev.suture.pinniped;

import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Resource;
import dev.suture.runbooks.pinniped.PinnipedFacts.Job;
import dev.suture.runbooks.pinniped.PinnipedFacts.JobState;
import dev.suture.runbooks.pinniped.PinnipedFacts.LoadBalancer;
import dev.suture.runbooks.pinniped.PinnipedJob;
import java.util.List;
import java.util.Optional;

/** Reads the post-deploy Job and the Services that it waits for. */
final class PinnipedObjects {
  static final Resource JOBS = new Resource("batch", "v1", "jobs");
  static final Resource SERVICES = new Resource("", "v1", "services");

  /** The second is Dex's, which is there with LDAP. The Services' names can be configured. */
  static final List<String> SERVICE_NAMESPACES =
      List.of(PinnipedJob.NAMESPACE, "tanzu-system-auth");

  private PinnipedObjects() {}

  static Optional<Job> job(KubernetesTarget target) {
    return target.find(JOBS, PinnipedJob.NAMESPACE, PinnipedJob.JOB).map(PinnipedObjects::job);
  }

  /** The Job that has taken the failed one's place, if there is one yet. */
  static Optional<Job> successor(KubernetesTarget target, String failedUid) {
    return job(target).filter(job -> !job.uid().equals(failedUid));
  }

  static List<LoadBalancer> loadBalancers(KubernetesTarget target) {
    return SERVICE_NAMESPACES.stream()
        .flatMap(namespace -> target.list(SERVICES, namespace, "").stream())
        .filter(service -> service.text("/spec/type").equals("LoadBalancer"))
        .map(PinnipedObjects::loadBalancer)
        .toList();
  }

  private static Job job(KubeObject job) {
    if (job.isTrue("Failed")) {
      KubeObject.Condition failed = job.condition("Failed").orElseThrow();
      String failure = failed.reason() + ": " + failed.message();
      return new Job(job.uid(), JobState.FAILED, failure, job.optedOut());
    }
    JobState state = job.isTrue("Complete") ? JobState.COMPLETE : JobState.RUNNING;
    return new Job(job.uid(), state, "", job.optedOut());
  }

  private static LoadBalancer loadBalancer(KubeObject service) {
    String ip = service.text("/status/loadBalancer/ingress/0/ip");
    String hostname = service.text("/status/loadBalancer/ingress/0/hostname");
    return new LoadBalancer(
        service.namespace() + "/" + service.name(), ip.isEmpty() ? hostname : ip);
  }
}
