package dev.suture.console.view;

import dev.suture.intake.UnroutedAlerts;
import dev.suture.plan.Verdict;
import dev.suture.scan.Finding;
import dev.suture.scan.Survey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the latest scan found. */
public record FindingsPage(
    List<Fault> faults, List<Survey> surveys, List<UnroutedAlerts.Entry> unrouted) {

  /** {@code openRun} is the id of the run that is dealing with it, if one is. */
  public record Fault(Survey survey, Finding finding, @Nullable String openRun, boolean mayStart) {}

  /** These may hide a fault, so they are never shown as healthy. */
  public List<Survey> unchecked() {
    return surveys.stream().filter(survey -> !survey.complete()).toList();
  }

  public List<Survey> clear() {
    return surveys.stream()
        .filter(survey -> survey.complete() && survey.faults().isEmpty())
        .toList();
  }

  public static List<Finding> undiagnosed(Survey survey) {
    return survey.findings().stream().filter(one -> one.verdict() == Verdict.UNKNOWN).toList();
  }
}
