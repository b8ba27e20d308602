package dev.suture.runbooks.osimage;

/** The upgrade cannot be planned. The message tells the user why, and what to do. */
final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  private final String reason;

  Refusal(String reason) {
    super(reason);
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
