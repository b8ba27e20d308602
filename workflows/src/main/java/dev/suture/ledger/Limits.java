package dev.suture.ledger;

import java.time.Duration;
import java.util.Map;

/**
 * How long a run keeps trying.
 *
 * @param attempts tries of one step while the target is busy or does not answer
 * @param renewal how long to wait for expired credentials to be renewed, or a site's worker to
 *     return
 * @param siteWorker how long a step may sit unclaimed before its site counts as having no worker
 * @param deadlines replace the runbooks' own deadlines, by kind of check
 */
public record Limits(
    int attempts, Duration renewal, Duration siteWorker, Map<String, Duration> deadlines) {
  public static final Limits DEFAULT =
      new Limits(8, Duration.ofHours(4), Duration.ofSeconds(30), Map.of());
}
