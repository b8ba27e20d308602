package dev.suture.cli.scan;

import dev.suture.kubernetes.KubernetesSettings;
import dev.suture.plan.Command;
import dev.suture.scan.Finding;
import dev.suture.scan.Survey;
import dev.suture.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/**
 * What to type next for a fault.
 *
 * @param configured false if the target came from a kubeconfig. No server knows it then, so the
 *     command prints the fix as kubectl commands instead of starting a run.
 */
record FixCommands(Targets targets, boolean configured) {
  String of(Survey survey, Finding fault) {
    List<String> words = new ArrayList<>(List.of("suture"));
    if (configured) {
      words.addAll(List.of("run", survey.runbook(), "--target", survey.target()));
    } else {
      KubernetesSettings source = targets.spec(survey.target()).settings(KubernetesSettings.class);
      words.addAll(List.of("plan", survey.runbook(), "-o", "commands"));
      words.add("--kubeconfig=" + source.kubeconfig());
      words.add("--context=" + source.context());
    }
    new TreeMap<>(fault.parameters())
        .forEach((name, value) -> words.addAll(List.of("-p", name + "=" + value)));
    return new Command(words).toShell();
  }
}
