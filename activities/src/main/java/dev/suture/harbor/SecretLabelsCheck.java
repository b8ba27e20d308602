package dev.suture.harbor;

import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Resource;
import dev.suture.runbooks.harbor.AwaitSecretLabels;
import dev.suture.runbooks.harbor.HarborTlsLabel;
import dev.suture.targets.Target;
import dev.suture.text.Text;
import java.util.List;
import java.util.Map;

/** Watches which of Harbor's secrets carry the label. */
final class SecretLabelsCheck implements CheckHandler<AwaitSecretLabels> {
  @Override
  public Class<AwaitSecretLabels> type() {
    return AwaitSecretLabels.class;
  }

  @Override
  public Observation observe(AwaitSecretLabels spec, Target target, Map<String, String> data) {
    List<String> labelled = labelledSecrets(KubernetesTarget.of(target), spec.namespace());
    if (spec.publicLabelled() && !labelled.contains(HarborTlsLabel.PUBLIC_SECRET)) {
      return new Observation.Failed(
          "harbor-tls has lost the label, so clusters would stop trusting the registry.");
    }
    List<String> internal = HarborTlsLabel.internal(labelled);
    return internal.isEmpty()
        ? new Observation.Passed(
            "The package has reconciled, and no internal secret carries the label.")
        : new Observation.Pending("Still labelled: " + Text.some(internal) + ".");
  }

  static List<String> labelledSecrets(KubernetesTarget supervisor, String namespace) {
    return supervisor.listMetadata(Resource.SECRETS, namespace, HarborTlsLabel.LABEL).stream()
        .map(KubeObject::name)
        .toList();
  }
}
