package dev.suture.lab.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScorecardTest {
  private static final List<Violation> DOUBLED =
      List.of(new Violation(Violation.Promise.NO_DOUBLED_WRITE, "twice"));

  @TempDir Path folder;

  private Scorecard scorecard(CaseResult... results) {
    Scorecard scorecard = new Scorecard(folder.resolve("cases.jsonl"), line -> {});
    Arrays.stream(results).forEach(scorecard::add);
    return scorecard;
  }

  private static CaseResult result(boolean struck, List<Violation> violations) {
    CaseResult.Status status = CaseResult.Status.of(struck, violations);
    return new CaseResult("a/b/c", status, struck, "run", "fixed", "", List.of(), violations, 1);
  }

  @Test
  void aCaseThatWasNotStruckIsNeitherCountedNorPassed() {
    Scorecard.Report report = scorecard(result(false, List.of())).report(1);

    assertThat(report.cases()).isZero();
    assertThat(report.passed()).isZero();
    assertThat(report.notStruck()).isOne();
    assertThat(report.succeeded()).isFalse();
  }

  @Test
  void oneViolationOrLabErrorFailsTheWhole() {
    CaseResult passed = result(true, List.of());
    CaseResult error = CaseResult.error(Cases.all().get(0), new IllegalStateException("no lab"));

    assertThat(scorecard(passed).report(1).succeeded()).isTrue();
    assertThat(scorecard(passed, result(true, DOUBLED)).report(1).succeeded()).isFalse();
    assertThat(scorecard(passed, result(false, DOUBLED)).report(1).succeeded()).isFalse();
    assertThat(scorecard(passed, error).report(1).succeeded()).isFalse();
  }

  @Test
  void aViolationInWhatAllRunsShareCountsOnce() {
    Scorecard scorecard = scorecard();
    scorecard.addShared(DOUBLED);
    scorecard.addShared(DOUBLED);

    assertThat(scorecard.report(1).violations()).isOne();
  }

  @Test
  void eachResultIsOnDiskAtOnce() {
    scorecard(result(true, DOUBLED));

    assertThat(folder.resolve("cases.jsonl"))
        .content()
        .hasLineCount(1)
        .contains("violated", "no-doubled-write");
  }
}
