package dev.suture.lab.ytt;

/** What ytt would print on failing. */
public final class YttError extends Exception {
  private static final long serialVersionUID = 1L;

  public YttError(String detail) {
    super("ytt: Error: " + detail + "\n");
  }
}
