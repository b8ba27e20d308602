package dev.suture.intake;

import dev.suture.runbook.RunbookInfo;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import dev.suture.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The routes that follow the config's own. None starts a runbook that is a request. */
final class DefaultRoutes {
  private static final String PINNIPED = "pinniped-job";
  private static final List<String> PINNIPED_JOB_FAILED =
      List.of(
          "alertname=KubeJobFailed",
          "namespace=pinniped-supervisor",
          "job_name=pinniped-post-deploy-job");

  private DefaultRoutes() {}

  static List<Rule> of(List<RunbookInfo> runbooks, Targets targets) {
    List<Rule> rules = new ArrayList<>();
    for (RunbookInfo runbook : runbooks) {
      if (runbook.alert() != null) {
        rules.add(ownAlert(runbook));
      }
      if (runbook.name().equals(PINNIPED)) {
        rules.add(kubeJobFailed(runbook, targets));
      }
    }
    return rules;
  }

  private static Rule ownAlert(RunbookInfo runbook) {
    return Rule.of(
        List.of("alertname=" + runbook.alert()),
        labels -> {
          String target = Template.label(labels, AlertLabels.TARGET);
          return Optional.of(new Destination(runbook, target, parameters(labels)));
        });
  }

  private static Map<String, String> parameters(Map<String, String> labels) {
    Map<String, String> parameters = new TreeMap<>();
    labels.forEach(
        (name, value) -> {
          if (name.startsWith(AlertLabels.PARAMETER_PREFIX) && !value.isEmpty()) {
            parameters.put(name.substring(AlertLabels.PARAMETER_PREFIX.length()), value);
          }
        });
    return parameters;
  }

  private static Rule kubeJobFailed(RunbookInfo runbook, Targets targets) {
    return Rule.of(
        PINNIPED_JOB_FAILED,
        labels ->
            Optional.of(new Destination(runbook, target(runbook, targets, labels), Map.of())));
  }

  /** An alert that names a cluster never falls back to another one. */
  private static String target(RunbookInfo runbook, Targets targets, Map<String, String> labels) {
    for (String label : List.of(AlertLabels.TARGET, "cluster")) {
      String named = labels.getOrDefault(label, "");
      if (!named.isEmpty()) {
        return named;
      }
    }
    List<TargetSpec> candidates =
        targets.specs().stream().filter(spec -> spec.kind().equals(runbook.targetKind())).toList();
    if (candidates.size() != 1) {
      throw new BadInputException(
          "the alert does not say which target it is about; give it a 'suture_target' or 'cluster' label, or add a route");
    }
    return candidates.get(0).name();
  }
}
