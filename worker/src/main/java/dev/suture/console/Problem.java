package dev.suture.console;

import dev.suture.api.Failures;

/** A failure whose message was written for the user, with the status that the API gives it. */
record Problem(int status, String message) {
  /** Throws an unforeseen failure on, since its message must not be shown. */
  static Problem of(RuntimeException failure) {
    int status = Failures.statusOf(failure).orElseThrow(() -> failure);
    return new Problem(status, String.valueOf(failure.getMessage()));
  }
}
