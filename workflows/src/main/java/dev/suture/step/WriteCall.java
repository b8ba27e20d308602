package dev.suture.step;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.plan.Receipt;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a change or its undo, and returns a receipt.
 *
 * @param mark the id of the run that owns the change
 * @param executionId the Temporal execution that opened the run. A reset makes another, which may
 *     not write
 * @param uncertain whether an earlier request for this change may have landed, or may yet land
 * @param unanswered for an undo, whether a request to make the change may still be on its way
 * @param receipt for an undo, what the change returned
 */
public record WriteCall(
    String mark,
    String executionId,
    String target,
    JsonNode spec,
    boolean uncertain,
    boolean unanswered,
    @Nullable Receipt receipt) {}
