package dev.suture.carvel;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.catalog.Observation;
import dev.suture.json.Json;
import dev.suture.kubernetes.KubeObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReconcileCheckTest {
  private static CarvelApp app(
      int observed, boolean paused, String condition, int fetchExitCode, String error) {
    ObjectNode app = Json.object();
    app.putObject("metadata").put("generation", 2);
    app.putObject("spec").put("paused", paused);
    ObjectNode status =
        app.putObject("status")
            .put("observedGeneration", observed)
            .put("usefulErrorMessage", error);
    status.putObject("fetch").put("exitCode", fetchExitCode);
    status.putArray("conditions").addObject().put("type", condition).put("status", "True");
    return new CarvelApp(new KubeObject(app));
  }

  @ParameterizedTest
  @CsvSource({
    "1, false, ReconcileSucceeded, 0, Pending",
    "1, false, ReconcileFailed, 0, Pending",
    "2, true, ReconcileSucceeded, 0, Pending",
    "2, false, Reconciling, 0, Pending",
    "2, false, ReconcileFailed, 1, Pending",
    "2, false, ReconcileFailed, 0, Failed",
    "2, false, ReconcileSucceeded, 0, Passed"
  })
  void onlyAFreshResultCounts(
      int observed, boolean paused, String condition, int fetchExitCode, String expected) {
    Observation observation =
        ReconcileCheck.judge(app(observed, paused, condition, fetchExitCode, "an error"));

    assertThat(observation.getClass().getSimpleName()).isEqualTo(expected);
  }

  @Test
  void anErrorDoesNotRepeatThePackagesValues() {
    String error =
        "ytt: Error: bad value\n  values.yml:3 | password: hunter2\nfrom https://robot:hunter3@git.example/x";

    assertThat(app(2, false, "ReconcileFailed", 0, error).error())
        .contains("bad value", "values.yml:3")
        .doesNotContain("hunter");
  }
}
