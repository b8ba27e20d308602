package dev.suture.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/**
 * A workflow as Temporal started it.
 *
 * @param input whatever was typed; it should be a {@link dev.suture.run.Request}
 */
public record Opening(
    String workflowId, String executionId, String runbook, JsonNode input, Instant at) {}
