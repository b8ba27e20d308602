package dev.suture.intake;

import dev.suture.json.Labelled;

/** What became of one alert. */
public enum Disposition implements Labelled {
  STARTED,
  /** A run for the same subject was open already. */
  JOINED,
  /** A run for the same subject is open with other parameters. */
  CONFLICT,
  /** A cooldown or the cap on attempts holds the subject. */
  SUPPRESSED,
  /** The alert is resolved, and a waiting run was asked to read its target again. */
  RECHECKED,
  /** The alert is resolved, and no run was waiting. */
  RESOLVED,
  /** A route says to ignore it. */
  IGNORED,
  /** No route matches, or the labels give no valid target or parameters. */
  UNROUTABLE,
  /** The sender may not post alerts for that target. */
  FORBIDDEN,
  /** Temporal or the store is down, or too much is queued. The sender should try again. */
  UNAVAILABLE
}
