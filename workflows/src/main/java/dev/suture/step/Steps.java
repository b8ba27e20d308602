package dev.suture.step;

import java.time.Duration;

/**
 * Each kind of change and check is an activity of its own name, so that a run's timeline reads like
 * the article.
 */
public final class Steps {
  /** Takes an {@link InspectCall} and returns a diagnosis. */
  public static final String INSPECT = "Inspect";

  /** Put before a change's kind, it names the activity that takes the change back. */
  public static final String UNDO = "Undo";

  /** A step that is silent for this long is taken for dead and goes to another worker. */
  public static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(12);

  private Steps() {}
}
