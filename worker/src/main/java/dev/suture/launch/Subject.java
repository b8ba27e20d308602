package dev.suture.launch;

import dev.suture.run.RunIds;
import org.jspecify.annotations.Nullable;

/**
 * What a run is about. There is at most one open run for it.
 *
 * @param name the identity parameters; empty for a runbook with one subject per target
 * @param siteQueue null if any central worker reaches the target
 */
public record Subject(String runbook, String target, String name, @Nullable String siteQueue) {
  public String workflowId() {
    return RunIds.workflowId(runbook, target, name);
  }

  String describe() {
    return runbook + " on " + target + (name.isEmpty() ? "" : " for " + name);
  }
}
