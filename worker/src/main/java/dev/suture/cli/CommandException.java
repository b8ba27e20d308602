package dev.suture.cli;

/** A command failed for a reason other than its input. The message is written for the user. */
public class CommandException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public CommandException(String message) {
    super(message);
  }
}
