package dev.suture.report;

import dev.suture.json.Json;
import dev.suture.plan.Assurance;
import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Command;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Edit;
import dev.suture.plan.Evidence;
import dev.suture.plan.Plan;
import dev.suture.plan.Reversibility;
import dev.suture.plan.Stage;
import java.time.Duration;
import java.util.List;

/** Small plans to render. */
final class Samples {
  private Samples() {}

  static Change change(
      String summary, Reversibility reversibility, Command command, Command undo, Edit... edits) {
    return new Change(
        "Sample",
        summary,
        reversibility,
        "Deployment a/b",
        List.of(edits),
        null,
        List.of(command),
        List.of(undo),
        Duration.ofMinutes(1),
        Json.object(),
        List.of(),
        Assurance.DRY_RUN_PASSED,
        null);
  }

  static Check check(String summary, Command command) {
    return new Check(
        "Sample",
        summary,
        Duration.ofMinutes(5),
        Check.Response.UNDO,
        Check.Response.KEEP,
        "",
        false,
        List.of(command),
        Json.object());
  }

  /** {@code text} stands for what a target said, and is put wherever that can appear. */
  static Diagnosis affected(String text, List<Change> changes, Check check) {
    Stage stage = new Stage("fix", "Fix " + text, List.of(), changes, List.of(check));
    Plan plan =
        Plan.of("lock", List.of(new Evidence("Error", text)), List.of(text), List.of(stage));
    return Diagnosis.affected(text, plan);
  }
}
