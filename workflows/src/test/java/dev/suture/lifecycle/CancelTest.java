package dev.suture.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.suture.plan.Receipt;
import dev.suture.run.Event;
import dev.suture.run.Outcome;
import dev.suture.run.Run;
import dev.suture.run.State;
import dev.suture.step.CheckResult;
import dev.suture.step.Steps;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CancelTest extends LifecycleFixture {
  private final CompletableFuture<Object> release = new CompletableFuture<>();

  @BeforeEach
  void planTwoChanges() {
    plan(stage("one", reversible("a"), reversible("b")));
  }

  @AfterEach
  void releaseTheStep() {
    release.complete(Receipt.written());
  }

  private void startAndBlockAt(String step) {
    approveAutomatically();
    AtomicBoolean reached = new AtomicBoolean();
    target.scripted.put(
        step,
        () -> {
          reached.set(true);
          return release.join();
        });
    start();
    await().atMost(PATIENCE).untilTrue(reached);
  }

  /** Cancels as the API does, or as the Temporal UI does. */
  private void cancel(boolean inTemporal) {
    if (inTemporal) {
      workflow.cancel();
    } else {
      workflow.signal("cancel", Map.of("by", "ana", "reason", "wrong night"));
    }
  }

  private Run finished() {
    return awaitRun(run -> run.state() == State.FINISHED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileDiagnosing(boolean inTemporal) {
    startAndBlockAt(Steps.INSPECT);
    cancel(inTemporal);

    assertThat(finished().outcome()).isEqualTo(Outcome.CANCELLED);
    assertThat(target.calls).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileAwaitingApproval(boolean inTemporal) {
    start();
    awaitGate(1);
    cancel(inTemporal);

    assertThat(finished().message())
        .isEqualTo(inTemporal ? "Cancelled in Temporal." : "Cancelled by ana: wrong night");
    assertThat(target.calls).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileWaiting(boolean inTemporal) {
    approveAutomatically();
    ledger.heldFor = "the lock";
    start();
    awaitRun(run -> run.state() == State.WAITING);
    cancel(inTemporal);

    assertThat(finished().outcome()).isEqualTo(Outcome.CANCELLED);
    assertThat(target.calls).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileApplyingTheWriteEndsBeforeItsUndoBegins(boolean inTemporal) {
    startAndBlockAt("Write a");
    cancel(inTemporal);
    await().atMost(PATIENCE).until(() -> !texts(Event.Type.CANCEL_REQUESTED).isEmpty());
    assertThat(target.calls).containsExactly("Write a");
    release.complete(Receipt.written());

    assertThat(finished().outcome()).isEqualTo(Outcome.CANCELLED);
    assertThat(target.calls).containsExactly("Write a", "UndoWrite a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileVerifying(boolean inTemporal) {
    startAndBlockAt("Look one");
    cancel(inTemporal);

    assertThat(finished().outcome()).isEqualTo(Outcome.CANCELLED);
    assertThat(target.calls).endsWith("UndoWrite b", "UndoWrite a");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whileUndoingTheUndoGoesOn(boolean inTemporal) {
    target.settle("Look one", CheckResult.Status.FAILED);
    startAndBlockAt("UndoWrite b");
    cancel(inTemporal);
    await().atMost(PATIENCE).until(() -> !texts(Event.Type.CANCEL_REQUESTED).isEmpty());
    release.complete(Receipt.written());

    assertThat(finished().outcome()).isEqualTo(Outcome.ROLLED_BACK);
    assertThat(target.calls).endsWith("UndoWrite b", "UndoWrite a");
  }
}
