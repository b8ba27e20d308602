package dev.suture.cli.scan;

import dev.suture.plan.Evidence;
import dev.suture.plan.Verdict;
import dev.suture.report.Style;
import dev.suture.scan.Finding;
import dev.suture.scan.Survey;
import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.List;

/** A scan as text. */
record ScanView(Style style, FixCommands fixes) {
  private static final int COLUMN = 17;
  private static final String INDENT = " ".repeat(COLUMN + 2);

  /** Takes the surveys of one target, of which there is at least one. */
  String target(List<Survey> surveys) {
    Survey first = surveys.get(0);
    List<String> lines = new ArrayList<>(List.of(style.bold(first.target())));
    boolean oneCause =
        surveys.stream().allMatch(one -> !one.read() && one.reason().equals(first.reason()));
    if (oneCause) {
      lines.add(row(Verdict.UNKNOWN, first.reason()));
    } else {
      surveys.forEach(survey -> lines.addAll(survey(survey)));
    }
    return String.join("\n", lines);
  }

  String summary(List<Survey> surveys) {
    int faults = surveys.stream().mapToInt(survey -> survey.faults().size()).sum();
    String found =
        switch (faults) {
          case 0 -> "No fault found.";
          case 1 -> "1 fault found.";
          default -> faults + " faults found.";
        };
    List<String> unchecked =
        surveys.stream().filter(one -> !one.complete()).map(Survey::target).distinct().toList();
    if (unchecked.isEmpty()) {
      return found;
    }
    return found + style.yellow(" Could not fully check: " + Text.some(unchecked) + ".");
  }

  private List<String> survey(Survey survey) {
    if (survey.findings().isEmpty()) {
      return List.of(row(survey.verdict(), survey.runbook() + ": " + survey.reason()));
    }
    List<String> lines = new ArrayList<>();
    for (Finding finding : survey.findings()) {
      String subject = (survey.runbook() + " " + finding.subject()).strip();
      lines.add(row(finding.verdict(), subject + ": " + finding.reason()));
      for (Evidence evidence : finding.evidence()) {
        lines.add(INDENT + style.dim(evidence.label() + ": " + evidence.text()));
      }
      if (finding.verdict().faultPresent()) {
        lines.add(INDENT + "To fix it: " + style.cyan(fixes.of(survey, finding)));
      }
    }
    int others = survey.subjects() - survey.findings().size();
    if (others > 0) {
      lines.add(row(Verdict.NOT_AFFECTED, survey.runbook() + ": the other " + others + "."));
    }
    return lines;
  }

  private String row(Verdict verdict, String text) {
    String status =
        switch (verdict) {
          case AFFECTED -> style.red(padded("FAULT"));
          case BLOCKED -> style.red(padded("FAULT, blocked"));
          case UNKNOWN -> style.yellow(padded("could not check"));
          case NOT_AFFECTED -> style.green(padded("not affected"));
          case NOT_APPLICABLE -> style.dim(padded("does not apply"));
        };
    return "  " + status + Style.safe(Text.oneLine(text));
  }

  private static String padded(String status) {
    return status + " ".repeat(COLUMN - status.length());
  }
}
