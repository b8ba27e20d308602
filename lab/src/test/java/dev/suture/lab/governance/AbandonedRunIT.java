package dev.suture.lab.governance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The target has one slot, so a lock or slot that leaked would hold every later run for ever. */
class AbandonedRunIT extends WithOneSlot {

  @Test
  void aTerminatedRunIsClosedWithWhatItLeftAndCanBeUndoneAndResolved() throws IOException {
    Trail trail = new Trail(worker);
    Fault fault = Fault.plantSlow(worker);
    String id = fault.startApproved();

    new TemporalCli(worker).workflow(worker.awaitState(id, "verifying"), "terminate");

    assertThat(worker.awaitOutcome(id, "needs-attention").path("left")).hasSize(2);
    assertThat(fault.isUntouched()).isFalse();
    undo(id);
    assertThat(fault.isUntouched()).isTrue();

    double unresolved = trail.metric("suture_needs_attention_runs");
    worker.cli("resolve", id, "--note", "undone").succeeded();
    assertThat(worker.show(id).at("/resolution/by").asText()).isEqualTo("operator");
    assertThat(trail.metric("suture_needs_attention_runs")).isEqualTo(unresolved - 1);
    assertThat(trail.metric("suture_remediation_seconds_count")).isZero();
    trail.assertIntact();
  }

  @Test
  void aResetRunIsClosedAndItsCopyWritesNothingOnTheOldApproval() throws IOException {
    TemporalCli temporal = new TemporalCli(worker);
    Fault fault = Fault.plantSlow(worker);
    String id = fault.startApproved();
    JsonNode run = worker.awaitState(id, "verifying");

    temporal.workflow(
        run, "reset", "--event-id=" + taskAfterApproval(temporal, run), "--reason=test");

    assertThat(worker.awaitOutcome(id, "needs-attention").path("message").asText())
        .contains("reset");
    assertThat(temporal.workflow(run, "result")).contains("COMPLETED");
    assertThat(fault.writes()).isEqualTo(Fault.FIX);
    undo(id);
    assertThat(fault.isUntouched()).isTrue();
  }

  /** From here on the copy has the approval, and has yet to make the changes. */
  private static long taskAfterApproval(TemporalCli temporal, JsonNode run) throws IOException {
    JsonNode history = Json.read(temporal.workflow(run, "show", "--output=json"), JsonNode.class);
    return history
        .path("events")
        .valueStream()
        .dropWhile(event -> !event.has("workflowExecutionSignaledEventAttributes"))
        .filter(event -> event.has("workflowTaskCompletedEventAttributes"))
        .findFirst()
        .orElseThrow()
        .path("eventId")
        .asLong();
  }

  private void undo(String id) {
    String undo = worker.cli("undo", id, "-o", "json").succeeded().json().path("id").asText();
    worker.approve(undo);
    assertThat(worker.awaitOutcome(undo, "fixed").path("undoes").asText()).isEqualTo(id);
  }
}
