package dev.suture.run;

import dev.suture.text.Sha256;

/** The names of runs. */
public final class RunIds {
  private static final int LENGTH = 12;
  private static final int LONGEST_WORKFLOW_ID = 200;

  private RunIds() {}

  /**
   * A run's short id. It comes from Temporal's run id, so whoever starts a run knows it at once.
   */
  public static String of(String executionId) {
    return "r" + Sha256.hex(executionId).substring(0, LENGTH);
  }

  /** The same for every request about one subject, so that duplicates join the open run. */
  public static String workflowId(String runbook, String target, String subject) {
    String id = runbook + "/" + target + (subject.isEmpty() ? "" : "/" + subject);
    if (id.length() <= LONGEST_WORKFLOW_ID) {
      return id;
    }
    return id.substring(0, LONGEST_WORKFLOW_ID) + "-" + Sha256.hex(id).substring(0, LENGTH);
  }
}
