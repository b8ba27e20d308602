package dev.suture.store;

import dev.suture.text.Text;

/** No stored run has the id that was given. */
public final class NoSuchRunException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public NoSuchRunException(String id) {
    super("there is no run '" + Text.oneLine(Text.shorten(id, 80)) + "'; 'suture runs' lists them");
  }
}
