package dev.suture.launch;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Spaces out a sweep over all running workflows, so that its share of a core stops growing with
 * them. It is for one thread.
 */
public final class SweepPace {
  /** Which is a minute for 10,000 runs. */
  private static final Duration PAUSE_PER_RUN = Duration.ofMillis(6);

  private final Clock clock;
  private Instant due = Instant.MIN;

  public SweepPace(Clock clock) {
    this.clock = clock;
  }

  public boolean isDue() {
    return !clock.instant().isBefore(due);
  }

  public void swept(int runs) {
    due = clock.instant().plus(PAUSE_PER_RUN.multipliedBy(runs));
  }
}
