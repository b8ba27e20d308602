package dev.suture.store;

import dev.suture.text.Text;

/** A request that the present state of a run rules out. */
public final class ConflictException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String runId;

  public ConflictException(String runId, String message) {
    super(Text.oneLine(message));
    this.runId = runId;
  }

  /** The run that stands in the way. */
  public String runId() {
    return runId;
  }
}
