package dev.suture.lab.carvel;

/** What kapp would print on failing to deploy. */
public final class KappError extends Exception {
  private static final long serialVersionUID = 1L;

  public KappError(String detail) {
    super("kapp: Error: " + detail);
  }
}
