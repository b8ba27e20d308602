package dev.suture.report;

import static dev.suture.report.Style.safe;

import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Evidence;
import dev.suture.plan.Plan;
import dev.suture.plan.Stage;
import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.List;

/** A plan for a terminal: all that a person signs when they approve it. */
public final class PlanView {
  private final Style style;

  private PlanView(Style style) {
    this.style = style;
  }

  public static PlanView of(Style style) {
    return new PlanView(style);
  }

  public String diagnosis(Diagnosis diagnosis) {
    String label = diagnosis.verdict().label();
    String verdict =
        switch (diagnosis.verdict()) {
          case AFFECTED -> style.yellow(label);
          case BLOCKED, UNKNOWN -> style.red(label);
          case NOT_AFFECTED, NOT_APPLICABLE -> style.green(label);
        };
    return (verdict + ": " + line(diagnosis.reason()) + "\n\n" + plan(diagnosis.plan())).strip();
  }

  public String plan(Plan plan) {
    Sections sections = new Sections(style);
    sections.add("Evidence", evidence(plan));
    List<String> warnings = new ArrayList<>(plan.warnings());
    if (plan.optedOutBy() != null) {
      warnings.add(plan.optedOutBy() + " has opted out, so no run will change it.");
    }
    sections.add("Warnings", warnings.stream().map(this::warning).toList());
    for (int index = 0; index < plan.stages().size(); index++) {
      Stage stage = plan.stages().get(index);
      String heading = index == 0 ? "Plan: " : "Later, with its own approval: ";
      sections.add(heading + Text.oneLine(stage.summary()), stage(stage));
    }
    sections.add(
        "Afterwards", plan.followOns().stream().map(Wording::of).map(Style::safe).toList());
    return sections.toString();
  }

  List<String> evidence(Plan plan) {
    List<String> lines = new ArrayList<>();
    for (Evidence evidence : plan.evidence()) {
      lines.add(style.cyan(Text.oneLine(evidence.label()) + ":") + " " + safe(evidence.text()));
    }
    return lines;
  }

  private String warning(String text) {
    return style.yellow("! " + Text.oneLine(text));
  }

  private List<String> stage(Stage stage) {
    List<String> lines = new ArrayList<>();
    stage.preconditions().forEach(check -> addCheck(lines, "First wait: ", check, ""));
    int number = 0;
    for (Change change : stage.changes()) {
      number++;
      lines.add(style.bold(number + ". " + Text.oneLine(change.summary())));
      details(change).forEach(line -> lines.add("   " + line));
    }
    for (Check check : stage.checks()) {
      addCheck(lines, "Verify: ", check, "; " + Wording.otherwise(check));
    }
    return lines;
  }

  private List<String> details(Change change) {
    List<String> lines = new ArrayList<>();
    String wording = Wording.of(change.reversibility());
    String reversibility =
        switch (change.reversibility()) {
          case IRREVERSIBLE -> style.red(wording);
          case LASTING -> style.yellow(wording);
          case REVERSIBLE, TEMPORARY -> wording;
        };
    lines.add("[" + reversibility + "] [preflight: " + Wording.of(change.checked()) + "]");
    if (change.stays() != null) {
      lines.add(warning(change.stays()));
    }
    lines.add(style.cyan(Text.oneLine(change.object())));
    change.diff().stream().map(this::diffLine).forEach(lines::add);
    change.then().forEach(check -> addCheck(lines, "Then wait: ", check, ""));
    return lines;
  }

  private String diffLine(String line) {
    if (line.startsWith("+")) {
      return style.green(line);
    }
    return line.startsWith("-") ? style.red(line) : "  " + line(line);
  }

  private void addCheck(List<String> lines, String prefix, Check check, String ending) {
    lines.add(prefix + line(Wording.of(check)) + style.dim(ending));
    if (check.manual()) {
      check.commands().forEach(command -> lines.add("  You run: " + safe(command.toShell())));
    }
  }

  /** Keeps a target's text on its own line, where it cannot pose as a part of the plan. */
  static String line(String text) {
    return safe(Text.oneLine(text));
  }
}
