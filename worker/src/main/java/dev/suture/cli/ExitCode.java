package dev.suture.cli;

/** The exit codes that are not a run's outcome. */
public final class ExitCode {
  public static final int OK = 0;
  public static final int ERROR = 1;
  public static final int BAD_INPUT = 2;
  public static final int SOMETHING_TO_FIX = 3;
  public static final int REFUSED = 4;

  private ExitCode() {}
}
