package dev.suture.lab.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * The one scale on every delay that a stand-in makes up. Give delays as the demo should show them.
 */
public record Pace(double scale) {
  public static final Pace DEMO = new Pace(1);
  public static final Pace TEST = new Pace(0.25);
  public static final Pace NONE = new Pace(0);

  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration WAIT_LIMIT = Duration.ofMinutes(3);

  public Duration of(Duration delay) {
    return Duration.ofMillis(Math.round(delay.toMillis() * scale));
  }

  public void sleep(Duration delay) {
    sleepUnscaled(of(delay));
  }

  /** Waits for something that the lab is bound to bring about, and fails if it does not. */
  public static void await(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(WAIT_LIMIT);
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("The lab gave up waiting for " + what);
      }
      sleepUnscaled(POLL);
    }
  }

  private static void sleepUnscaled(Duration delay) {
    try {
      Thread.sleep(delay.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The lab is stopping");
    }
  }
}
