package dev.suture.lab.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.suture.lab.Lab;
import dev.suture.lab.testing.Overlays;
import org.junit.jupiter.api.Test;

class RestraintIT extends WithOneSlot {

  @Test
  void aRunOverTheTargetsCapWritesNothingUntilASlotIsFree() {
    Fault slow = Fault.plantSlow(worker);
    Fault next = Fault.plant(worker);
    String first = slow.startApproved();
    worker.awaitState(first, "verifying");

    String second = next.startApproved();

    assertThat(worker.awaitState(second, "waiting").path("message").asText())
        .contains("a free slot on lab");
    assertThat(next.writes()).isEmpty();
    await()
        .until(() -> new Trail(worker).progress(first).path("note").asText().contains("Machine"));

    slow.guest().freeNode();
    worker.awaitOutcome(first, "fixed");
    worker.awaitOutcome(second, "fixed");
    assertThat(next.writes()).isEqualTo(Fault.FIX);
  }

  @Test
  void aFreezeHoldsNewWritesLetsAnUndoGoOnAndEndsWithAFreshLook(Lab lab) {
    Fault underWay = Fault.plantSlow(worker);
    Fault held = Fault.plant(worker);
    String cancelled = underWay.startApproved();
    worker.awaitState(cancelled, "verifying");

    worker.cli("freeze", "--reason", "quarter end").succeeded();
    String waiting = held.startApproved();
    worker.cli("cancel", cancelled).succeeded();

    worker.awaitOutcome(cancelled, "cancelled");
    assertThat(underWay.writes()).startsWith("create secrets").endsWith("delete secrets");
    assertThat(underWay.isUntouched()).isTrue();
    assertThat(worker.awaitState(waiting, "waiting").path("message").asText())
        .isEqualTo("Waiting for the end of the freeze set by operator (quarter end)");
    assertThat(new Trail(worker).metric("suture_frozen")).isOne();

    Overlays.attach(lab.cluster(), held.guest().packageKey(), "other", "other", Overlays.UNRELATED);
    worker.cli("unfreeze").succeeded();

    assertThat(worker.awaitGate(waiting).at("/gate/number").asInt()).isEqualTo(2);
    assertThat(held.writes()).isEmpty();
    worker.approve(waiting);
    worker.awaitOutcome(waiting, "fixed");
    assertThat(held.guest().isNewNodeRunning()).isTrue();
  }
}
