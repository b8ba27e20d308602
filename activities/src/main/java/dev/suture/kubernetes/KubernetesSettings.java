package dev.suture.kubernetes;

import dev.suture.text.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code kubernetes} section of a target.
 *
 * @param kubeconfig a path, or a list written like {@code KUBECONFIG}; kubectl's default if absent
 * @param context the kubeconfig's current context if absent
 * @param inCluster use the pod's service account instead of a kubeconfig
 */
public record KubernetesSettings(
    @Nullable String kubeconfig, @Nullable String context, boolean inCluster) {
  public KubernetesSettings {
    if (inCluster && (kubeconfig != null || context != null)) {
      throw new BadInputException("inCluster cannot be combined with kubeconfig or context");
    }
  }
}
