package dev.suture.lab.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What a runbook must show besides, if its changes can be undone. */
public abstract class ReversibleRunbookContract extends RunbookContract {
  /** Has the fault, and takes the change, but then fails its check. */
  protected abstract Subject failingItsCheck();

  /** Makes the target refuse the undo of the next run, and not its change. */
  protected abstract void refuseTheUndo();

  @Test
  protected void aFailedCheckRollsBackToTheOriginalObjects() {
    Subject subject = failingItsCheck();
    Object before = subject.state();
    Supplier<List<String>> writes = watchWrites(worker);
    String run = start(subject);

    assertOutcome(approveAll(worker, run), "rolled-back");

    assertThat(writes.get()).isNotEmpty();
    assertThat(subject.state()).isEqualTo(before);
    assertThat(worker.cli("wait", run).exitCode()).isEqualTo(5);
  }

  @Test
  protected void aFailedUndoNeedsAttentionAndSaysWhatIsLeft() {
    Subject subject = failingItsCheck();
    Object before = subject.state();
    refuseTheUndo();
    String run = start(subject);

    JsonNode finished = approveAll(worker, run);

    assertOutcome(finished, "needs-attention");
    assertThat(finished.path("left").toString()).contains("The undo failed");
    assertThat(subject.state()).isNotEqualTo(before);
    assertThat(worker.cli("wait", run).exitCode()).isEqualTo(6);
  }
}
