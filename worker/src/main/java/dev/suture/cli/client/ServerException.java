package dev.suture.cli.client;

import dev.suture.cli.CommandException;

/** The server could not be reached, or said no. */
public final class ServerException extends CommandException {
  private static final long serialVersionUID = 1L;

  private final boolean passing;

  ServerException(String message, boolean passing) {
    super(message);
    this.passing = passing;
  }

  /** Whether the same request may work later, as after a restart. */
  public boolean passing() {
    return passing;
  }
}
