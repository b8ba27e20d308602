package dev.suture.capv;

import static java.util.stream.Collectors.joining;

import dev.suture.json.Json;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Resource;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a Deployment's containers and pods. */
final class Deployments {
  static final Resource DEPLOYMENTS = new Resource("apps", "v1", "deployments");
  static final Resource PODS = new Resource("", "v1", "pods");

  private static final String CONTAINERS = "/spec/template/spec/containers";

  /** ErrImagePull is not among them: it is the first failure, which the kubelet retries at once. */
  private static final Set<String> CANNOT_PULL =
      Set.of("ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull");

  private static final int TOLERATED_RESTARTS = 3;

  private Deployments() {}

  /** Where the named container's image is. Its place in the list is never assumed. */
  static Optional<String> imagePointer(KubeObject deployment, String container) {
    List<String> names = deployment.items(CONTAINERS).stream().map(c -> c.text("/name")).toList();
    int index = names.indexOf(container);
    return index < 0 ? Optional.empty() : Optional.of(CONTAINERS + "/" + index + "/image");
  }

  /** Empty if there is no such container. */
  static String image(KubeObject deployment, String container) {
    return imagePointer(deployment, container).map(deployment::text).orElse("");
  }

  /** The pods in which the container has the image that the Deployment now asks for. */
  static List<KubeObject> currentPods(
      KubernetesTarget target, KubeObject deployment, String container) {
    String selector =
        deployment.strings("/spec/selector/matchLabels").entrySet().stream()
            .map(label -> label.getKey() + "=" + label.getValue())
            .collect(joining(","));
    String image = image(deployment, container);
    return target.list(PODS, deployment.namespace(), selector).stream()
        .filter(pod -> !pod.deleting())
        .filter(pod -> named(pod, "/spec/containers", container).text("/image").equals(image))
        .toList();
  }

  /** A sentence on the first of these pods whose container cannot start. */
  static Optional<String> stuck(List<KubeObject> pods, String container) {
    for (KubeObject pod : pods) {
      KubeObject status = named(pod, "/status/containerStatuses", container);
      String reason = status.text("/state/waiting/reason");
      boolean crashing =
          reason.equals("CrashLoopBackOff") && status.number("/restartCount") > TOLERATED_RESTARTS;
      if (crashing || CANNOT_PULL.contains(reason)) {
        String message = status.text("/state/waiting/message");
        return Optional.of("Pod %s is in %s: %s".formatted(pod.name(), reason, message));
      }
    }
    return Optional.empty();
  }

  private static KubeObject named(KubeObject pod, String list, String name) {
    return pod.items(list).stream()
        .filter(item -> item.text("/name").equals(name))
        .findFirst()
        .orElseGet(() -> new KubeObject(Json.object()));
  }
}
