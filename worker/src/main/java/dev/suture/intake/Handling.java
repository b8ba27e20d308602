package dev.suture.intake;

import org.jspecify.annotations.Nullable;

/**
 * What was done about a request for a run.
 *
 * @param run the id of the run that was started, joined or in the way
 * @param reason why none was started or joined
 */
record Handling(Disposition disposition, @Nullable String run, @Nullable String reason) {
  static Handling of(Disposition disposition) {
    return new Handling(disposition, null, null);
  }

  static Handling because(Disposition disposition, @Nullable String reason) {
    return new Handling(disposition, null, reason);
  }

  /** The same, as seen by a duplicate: only one alert starts a run. */
  Handling forDuplicate() {
    return disposition == Disposition.STARTED ? new Handling(Disposition.JOINED, run, null) : this;
  }
}
