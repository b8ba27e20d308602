package dev.suture.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.plan.Verdict;
import dev.suture.run.Run;
import dev.suture.scan.Finding;
import dev.suture.scan.Survey;
import dev.suture.store.RunScript;
import dev.suture.store.TestClock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HealedRunsTest {
  private final RunScript waiting = RunScript.on("a").gate(1);
  private final Run applying = RunScript.on("b").approvedBy("bob").run();
  private final List<String> rechecked = new ArrayList<>();
  private List<Survey> surveys = List.of();
  private Instant now = TestClock.START;
  private final HealedRuns healed =
      new HealedRuns(() -> surveys, except -> List.of(waiting.run(), applying), rechecked::add);

  @Test
  void aWaitingRunIsRecheckedOnceEachTimeItsFaultGoes() {
    scan(true, finding(Verdict.AFFECTED));
    assertThat(rechecked).isEmpty();

    scan(true);
    scan(true);
    assertThat(rechecked).containsExactly(waiting.id());

    scan(true, finding(Verdict.AFFECTED));
    scan(true);
    assertThat(rechecked).containsExactly(waiting.id(), waiting.id());
  }

  @Test
  void aScanThatCouldNotSeeTheSubjectOrIsOlderThanTheRunProvesNothing() {
    scan(false);
    scan(true, finding(Verdict.UNKNOWN));
    now = TestClock.START.minusSeconds(60);
    scan(true);

    assertThat(rechecked).isEmpty();
  }

  private Finding finding(Verdict verdict) {
    return new Finding("a", Map.of(), verdict, "", List.of(), now);
  }

  private void scan(boolean read, Finding... findings) {
    now = now.plusSeconds(1);
    surveys =
        List.of(
            new Survey(
                "prod",
                RunScript.RUNBOOK,
                Verdict.NOT_AFFECTED,
                "",
                read,
                2,
                List.of(findings),
                now));
    healed.sweep();
  }
}
