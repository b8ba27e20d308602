package dev.suture.launch;

import dev.suture.catalog.Catalog;
import dev.suture.policy.Policy;
import dev.suture.policy.Terms;
import dev.suture.runbook.RunbookInfo;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import java.time.Clock;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What a central worker knows. The config is reloaded, so the suppliers are asked each time.
 *
 * @param taskQueue the central workers' queue
 */
public record Setup(
    Catalog catalog,
    Supplier<Targets> targets,
    Supplier<Policy> policy,
    String taskQueue,
    Clock clock) {

  /** The queue that the workers of a site poll. */
  public static String siteQueue(String taskQueue, String site) {
    return taskQueue + "-site-" + site;
  }

  public Terms terms(String runbook, String target) {
    return policy.get().terms(runbook, target);
  }

  /** Throws {@link BadInputException} unless the runbook, target and parameters fit together. */
  public Subject subject(String runbook, String target, Map<String, String> parameters) {
    RunbookInfo info = catalog.module(runbook).info();
    TargetSpec spec = targets.get().specFor(info, target);
    String name = info.subject(info.validate(parameters));
    String queue = spec.site() == null ? null : siteQueue(taskQueue, spec.site());
    return new Subject(runbook, target, name, queue);
  }
}
