package dev.suture.launch;

import java.time.Duration;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/**
 * Spaces out a sweep over all running workflows, so that its share of a core, here and in Temporal,
 * stops growing with them. It is for one thread.
 */
public final class SweepPace {
  /** Which is two minutes for 10,000 runs. */
  private static final Duration PAUSE_PER_RUN = Duration.ofMillis(12);

  private final IntSupplier openRuns;
  private final LongSupplier nanoTime;
  private long dueNanos;

  public SweepPace(IntSupplier openRuns, LongSupplier nanoTime) {
    this.openRuns = openRuns;
    this.nanoTime = nanoTime;
    this.dueNanos = nanoTime.getAsLong();
  }

  /** A sweep that fails has had its turn too, since Temporal may have been too busy for it. */
  public void runIfDue(Runnable sweep) {
    long now = nanoTime.getAsLong();
    if (now - dueNanos >= 0) {
      dueNanos = now + PAUSE_PER_RUN.toNanos() * openRuns.getAsInt();
      sweep.run();
    }
  }
}
