package dev.suture.step;

/**
 * What a running step tells Temporal. Reading it from the pending activity gives live progress with
 * no growth of history.
 *
 * @param tally what the step's attempts have sent, for the next attempt to read
 */
public record Heartbeat(String progress, Tally tally) {}
