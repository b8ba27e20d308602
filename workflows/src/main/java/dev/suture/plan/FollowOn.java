package dev.suture.plan;

import java.time.Duration;
import java.util.Map;

/**
 * A run to start once this one ends fixed or not affected. It has its own plan and gate.
 *
 * @param patience how long it waits for its target to answer and to have the runbook's objects
 */
public record FollowOn(
    String runbook, String target, Map<String, String> parameters, Duration patience) {}
