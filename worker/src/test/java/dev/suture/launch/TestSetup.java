package dev.suture.launch;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.suture.catalog.Catalog;
import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.RunbookModule;
import dev.suture.json.Json;
import dev.suture.plan.Diagnosis;
import dev.suture.policy.Policy;
import dev.suture.runbook.Parameter;
import dev.suture.runbook.Parameters;
import dev.suture.runbook.RunbookInfo;
import dev.suture.store.RunScript;
import dev.suture.store.TestClock;
import dev.suture.targets.Target;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import java.nio.file.Path;
import java.util.List;

/** One runbook, three targets, and a policy that a test can replace as a reload would. */
public final class TestSetup {
  public final TestClock clock = new TestClock();
  private final Targets targets =
      new Targets(
          List.of(
              new TargetSpec("prod", "kubernetes", null, "", Path.of(".")),
              new TargetSpec("edge", "kubernetes", "north", "", Path.of(".")),
              new TargetSpec("jump", "host", null, "", Path.of("."))));
  private volatile Policy policy = Policy.DEFAULT;

  public Setup setup() {
    return new Setup(new Catalog(List.of(new Mend())), () -> targets, () -> policy, "queue", clock);
  }

  public void usePolicy(String yaml) {
    policy = policy(yaml);
  }

  /** Durations are in ISO 8601 here, since the short forms belong to the config loader. */
  public static Policy policy(String yaml) {
    try {
      return Json.convert(new YAMLMapper().readTree(yaml), Policy.class);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static final class Mend implements RunbookModule {
    @Override
    public RunbookInfo info() {
      return new RunbookInfo(
          RunScript.RUNBOOK,
          "",
          "",
          "kubernetes",
          null,
          List.of(
              Parameter.identity("cluster", "", "a", Parameter.DNS_LABEL),
              Parameter.optional("tag", "", "v1", Parameter.DNS_LABEL)));
    }

    @Override
    public Diagnosis diagnose(Target target, Parameters parameters) {
      throw new UnsupportedOperationException("these tests run no workflow");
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
}
