package dev.suture.launch;

import org.jspecify.annotations.Nullable;

/**
 * What a run's present step last told Temporal.
 *
 * @param step the activity's name
 * @param note the step's own words, or empty
 * @param lastFailure why the attempt before this one failed
 */
public record Progress(String step, String note, int attempt, @Nullable String lastFailure) {}
