package dev.suture.step;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Map;

/**
 * Asks for a check to be followed until it settles, and returns a {@link CheckResult}.
 *
 * @param deadline a point in time, so that a retry after a crash does not start the clock again
 * @param data the data of this run's receipts so far
 */
public record CheckCall(
    String mark, String target, JsonNode spec, Instant deadline, Map<String, String> data) {}
