package dev.suture.catalog;

import dev.suture.plan.Diagnosis;
import dev.suture.runbook.Parameters;
import dev.suture.runbook.RunbookInfo;
import dev.suture.targets.Target;
import java.util.List;
import java.util.Optional;

/**
 * Joins a runbook's pure decisions to the code that reads and writes its target. Implementations
 * are found by {@link java.util.ServiceLoader}, are stateless, and throw {@link TargetException}.
 */
public interface RunbookModule {
  RunbookInfo info();

  /** Reads the facts about one subject, and returns the runbook's diagnosis of them. */
  Diagnosis diagnose(Target target, Parameters parameters);

  /**
   * Diagnoses every subject on the target with a number of requests that does not grow with their
   * count. The default suits a runbook with one subject per target.
   */
  default List<Finding> survey(Target target) {
    return List.of(new Finding(Parameters.NONE, diagnose(target, Parameters.NONE)));
  }

  /** Reads the facts, and returns the runbook's warning about retiring its fix, if it has one. */
  default Optional<String> relapse(Target target, Parameters parameters) {
    return Optional.of("Undoing this fix may bring the fault back.");
  }

  /**
   * The rights that the runbook needs and the target's credentials lack, as phrases, for doctor.
   */
  List<String> missingRights(Target target);

  /** Handlers for the changes in its plans. Several runbooks may list the same one. */
  List<ChangeHandler<?>> changes();

  List<CheckHandler<?>> checks();

  /** One subject's diagnosis, with the parameters that would start a run for it. */
  record Finding(Parameters parameters, Diagnosis diagnosis) {}
}
