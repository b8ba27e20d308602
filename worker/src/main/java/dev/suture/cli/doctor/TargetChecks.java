package dev.suture.cli.doctor;

import dev.suture.catalog.Catalog;
import dev.suture.catalog.RunbookModule;
import dev.suture.plan.Verdict;
import dev.suture.step.Trouble;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Each target's reach and credentials, and each runbook's rights on it. */
final class TargetChecks {
  private static final int AT_ONCE = 16;

  private final Catalog catalog;
  private final Targets targets;

  TargetChecks(Catalog catalog, Targets targets) {
    this.catalog = catalog;
    this.targets = targets;
  }

  /** Side by side, so that a dead target does not hold up the rest. */
  List<Finding> check(List<TargetSpec> specs) {
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      List<CompletableFuture<List<Finding>>> pending =
          specs.stream()
              .map(spec -> CompletableFuture.supplyAsync(() -> check(spec), threads))
              .toList();
      return pending.stream().flatMap(findings -> findings.join().stream()).toList();
    } finally {
      threads.shutdownNow();
    }
  }

  private List<Finding> check(TargetSpec spec) {
    String name = "target " + spec.name();
    Finding reach = Finding.of(name, () -> Finding.ok(name, targets.get(spec.name()).probe()));
    List<Finding> findings = new ArrayList<>(List.of(reach));
    if (reach.status() != Finding.Status.OK) {
      return findings;
    }
    for (RunbookModule module : catalog.modules()) {
      if (module.info().targetKind().equals(spec.kind())) {
        String check = module.info().name() + " on " + spec.name();
        findings.add(Finding.of(check, () -> rights(check, module, targets.get(spec.name()))));
      }
    }
    return findings;
  }

  private static Finding rights(String check, RunbookModule module, Target target) {
    Finding absent = Finding.skipped(check, "The target does not run what this runbook is about");
    try {
      List<String> missing = module.missingRights(target);
      if (missing.isEmpty()) {
        return Finding.ok(check, "Has the rights that it needs");
      }
      if (plainlyDoesNotApply(module, target)) {
        return absent;
      }
      return Finding.failed(
          check,
          "The credentials may not: %s. Grant that, or use other credentials; see suture runbooks %s."
              .formatted(String.join("; ", missing), module.info().name()));
    } catch (TargetException e) {
      if (e.trouble() == Trouble.NOT_SERVED) {
        return absent;
      }
      throw e;
    }
  }

  private static boolean plainlyDoesNotApply(RunbookModule module, Target target) {
    if (module.info().alert() == null) {
      // A request has no survey.
      return false;
    }
    try {
      List<RunbookModule.Finding> subjects = module.survey(target);
      return !subjects.isEmpty()
          && subjects.stream()
              .allMatch(subject -> subject.diagnosis().verdict() == Verdict.NOT_APPLICABLE);
    } catch (TargetException e) {
      return e.trouble() == Trouble.NOT_SERVED;
    }
  }
}
