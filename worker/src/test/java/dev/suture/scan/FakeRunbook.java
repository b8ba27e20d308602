package dev.suture.scan;

import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.RunbookModule;
import dev.suture.plan.Diagnosis;
import dev.suture.runbook.Parameter;
import dev.suture.runbook.Parameters;
import dev.suture.runbook.RunbookInfo;
import dev.suture.targets.Target;
import java.util.List;

/** A runbook for Kubernetes targets that has a name and parameters, and can diagnose nothing. */
public record FakeRunbook(RunbookInfo info) implements RunbookModule {
  /** {@code alert} is null for a request. */
  public static FakeRunbook of(String name, String alert, String... identity) {
    List<Parameter> parameters =
        List.of(identity).stream()
            .map(key -> Parameter.identity(key, key, "example", Parameter.DNS_LABEL))
            .toList();
    return new FakeRunbook(new RunbookInfo(name, name, name, "kubernetes", alert, parameters));
  }

  @Override
  public Diagnosis diagnose(Target target, Parameters parameters) {
    return Diagnosis.unknown("This runbook reads nothing.");
  }

  @Override
  public List<String> missingRights(Target target) {
    return List.of();
  }

  @Override
  public List<ChangeHandler<?>> changes() {
    return List.of();
  }

  @Override
  public List<CheckHandler<?>> checks() {
    return List.of();
  }
}
