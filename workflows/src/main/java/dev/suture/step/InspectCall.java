package dev.suture.step;

import dev.suture.run.Run;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the target to be read, diagnosed and preflighted.
 *
 * @param doneStages stages that this run has finished, which are left out of the plan
 * @param undone for a run that retires an earlier one, that run
 */
public record InspectCall(
    String runId,
    String runbook,
    String target,
    Map<String, String> parameters,
    List<String> doneStages,
    @Nullable Run undone) {}
