package dev.suture.step;

/**
 * What a running step tells Temporal. Reading it from the pending activity gives live progress with
 * no growth of history.
 *
 * @param cleanAttempts how many attempts, from the first, are known to have ended without writing
 */
public record Heartbeat(String progress, int cleanAttempts) {}
