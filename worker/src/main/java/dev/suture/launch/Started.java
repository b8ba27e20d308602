package dev.suture.launch;

import dev.suture.run.Run;

/**
 * The answer to a start.
 *
 * @param joined whether the same request had already started this run
 */
public record Started(Run run, boolean joined) {}
