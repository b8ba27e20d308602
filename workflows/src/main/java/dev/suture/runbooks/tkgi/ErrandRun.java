package dev.suture.runbooks.tkgi;

/**
 * One finished run of the {@code apply-addons} errand. Its output is not kept, since it may hold
 * secrets.
 *
 * @param summary the task's result, such as {@code 0 succeeded, 1 errored, 0 canceled}
 * @param passed whether it exited with 0; its task is {@code done} either way
 * @param corednsStalled whether it failed because coredns missed its progress deadline
 */
public record ErrandRun(long task, String summary, boolean passed, boolean corednsStalled) {
  public String describe() {
    String start = "BOSH task %d: %s".formatted(task, summary);
    return corednsStalled ? start + "; coredns exceeded its progress deadline" : start;
  }
}
