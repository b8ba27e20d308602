package dev.suture.launch;

import dev.suture.text.Text;

/** The policy does not let this person make this decision. */
public final class NotAllowedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotAllowedException(String message) {
    super(Text.oneLine(message));
  }
}
