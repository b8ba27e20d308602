package dev.suture.cli.doctor;

import dev.suture.json.Labelled;
import dev.suture.programs.ProgramException;
import dev.suture.store.StoreUnavailableException;
import dev.suture.targets.TargetException;
import dev.suture.text.BadInputException;
import java.util.function.Supplier;

/**
 * The result of one check.
 *
 * @param message for a failure, the cause and how to mend it
 */
public record Finding(Status status, String check, String message) {
  public enum Status implements Labelled {
    OK,
    SKIPPED,
    WARNING,
    FAILED
  }

  static Finding ok(String check, String message) {
    return new Finding(Status.OK, check, message);
  }

  static Finding skipped(String check, String message) {
    return new Finding(Status.SKIPPED, check, message);
  }

  static Finding warning(String check, String message) {
    return new Finding(Status.WARNING, check, message);
  }

  static Finding failed(String check, String message) {
    return new Finding(Status.FAILED, check, message);
  }

  /** Turns a failure that is written for the user into a finding, so that the other checks run. */
  static Finding of(String check, Supplier<Finding> attempt) {
    try {
      return attempt.get();
    } catch (BadInputException | ProgramException | TargetException | StoreUnavailableException e) {
      return failed(check, String.valueOf(e.getMessage()));
    }
  }
}
