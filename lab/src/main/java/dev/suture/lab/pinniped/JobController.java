package dev.suture.lab.pinniped;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.StandIn;
import java.time.Duration;

/**
 * Runs Pinniped's post-deploy Job, which fails if the supervisor's Service has no address by the
 * time it has used up its tries. It also collects the pod of a Job that is gone.
 */
@AutoService(StandIn.class)
public final class JobController implements StandIn {
  /** On the supervisor's Service: the Job fails whatever the address. */
  static final String JOB_FAILS = "lab.suture.dev/job-fails";

  private static final Duration RUN = Duration.ofSeconds(2);

  private static final String COMPLETE =
      """
      startTime: "%1$s"
      completionTime: "%1$s"
      succeeded: 1
      conditions:
      - {type: SuccessCriteriaMet, status: "True"}
      - {type: Complete, status: "True"}
      """;

  private static final String FAILED =
      """
      startTime: "%1$s"
      failed: 7
      conditions:
      - {type: FailureTarget, status: "True", reason: BackoffLimitExceeded, message: "%2$s"}
      - {type: Failed, status: "True", reason: BackoffLimitExceeded, message: "%2$s"}
      """;

  @Override
  public String standsInFor() {
    return "the Job controller and Pinniped's post-deploy Job";
  }

  @Override
  public void start(LabCluster cluster) {
    cluster.loop(
        Kind.JOB,
        (key, loop) -> {
          if (key.equals(Pinniped.JOB)) {
            reconcile(cluster);
          }
        });
  }

  private static void reconcile(LabCluster cluster) {
    Api api = cluster.api();
    ObjectNode job = api.find(Kind.JOB, Pinniped.JOB).orElseGet(Json::object);
    for (ObjectNode pod : api.list(Kind.POD, Pinniped.JOB.namespace())) {
      if (!pod.at("/metadata/ownerReferences/0/uid").equals(job.at("/metadata/uid"))) {
        api.delete(Kind.POD, Key.of(pod));
      }
    }
    if (job.isEmpty() || job.path("status").has("conditions")) {
      return;
    }
    api.ensure(Kind.POD, pod(job));
    cluster.pace().sleep(RUN);
    boolean works =
        api.find(Kind.SERVICE, Pinniped.SERVICE)
            .filter(service -> !LoadBalancer.isWaiting(service))
            .filter(service -> Json.annotation(service, JOB_FAILS).isEmpty())
            .isPresent();
    String status =
        works
            ? COMPLETE.formatted(Json.now())
            : FAILED.formatted(Json.now(), "Job has reached the specified backoff limit");
    api.setStatus(Kind.JOB, job, Json.yaml(status));
  }

  /** It is given no node, so nothing ever asks a kubelet about it. */
  private static ObjectNode pod(JsonNode job) {
    String uid = job.at("/metadata/uid").asText();
    String name = Pinniped.JOB.name();
    ObjectNode pod = Json.named(Pinniped.JOB.sibling(name + "-" + uid.substring(0, 5)));
    pod.withArray("/metadata/ownerReferences")
        .addObject()
        .put("apiVersion", "batch/v1")
        .put("kind", "Job")
        .put("name", name)
        .put("uid", uid);
    return pod.set("spec", job.at("/spec/template/spec"));
  }
}
