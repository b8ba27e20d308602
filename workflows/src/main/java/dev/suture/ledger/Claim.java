package dev.suture.ledger;

/** A run's request to start writing. The lock's name is scoped to the target. */
public record Claim(String runId, String runbook, String target, String lock) {}
