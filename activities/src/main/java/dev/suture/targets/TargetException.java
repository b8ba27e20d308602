package dev.suture.targets;

import static java.util.Objects.requireNonNull;

import dev.suture.step.Trouble;
import dev.suture.text.Text;

/**
 * A target could not be read or written. The message goes into history and reports, so it is for a
 * person and holds no secret. There is no cause, since a library's message might hold one.
 */
public final class TargetException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Trouble trouble;

  public TargetException(Trouble trouble, String message) {
    super(Text.shorten(Text.oneLine(message), 2000));
    this.trouble = trouble;
  }

  public static TargetException refused(String message) {
    return new TargetException(Trouble.REFUSED, message);
  }

  public Trouble trouble() {
    return trouble;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
