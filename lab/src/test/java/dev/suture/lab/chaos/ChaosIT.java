package dev.suture.lab.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.lab.Lab;
import dev.suture.lab.testing.SharedLab;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A sample that waits out no time-out, and leaves alone what other tests of the lab share. */
@ExtendWith(SharedLab.class)
class ChaosIT {
  private static final List<Book> BOOKS =
      List.of(
          Book.KAPP_CONTROLLER_CONFLICT,
          Book.OS_IMAGE_UPGRADE,
          Book.CAPV_BOM,
          Book.TKGI_AWS_HOSTNAME);
  private static final List<Fault> FAULTS =
      List.of(
          Fault.DROP_REPLY,
          Fault.ANSWER_409,
          Fault.ANSWER_429,
          Fault.OTHER_WRITER,
          Fault.CANCEL_APPLYING,
          Fault.CANCEL_UNDOING);
  private static final int CASES = 8;
  private static final long SEED = 1;

  @Test
  void everyFaultOfASampleStrikesAndBreaksNoPromise(Lab lab, @TempDir Path folder) {
    Scorecard scorecard = new Scorecard(folder.resolve("cases.jsonl"), line -> {});

    Database database = new Database.Sqlite(lab.folder().resolve("chaos.db"));

    Chaos.run(lab, database, Cases.sample(BOOKS, FAULTS, SEED, CASES), scorecard);

    Scorecard.Report report = scorecard.report(SEED);
    assertThat(report.findings()).as("%s", report.results()).isEmpty();
    assertThat(report.results())
        .hasSize(CASES)
        .allMatch(result -> result.status() == CaseResult.Status.PASSED);
  }
}
