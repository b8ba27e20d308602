package dev.suture.step;

import java.util.regex.Pattern;

/** Why a step failed, by what its caller should do. The name is the Temporal failure's type. */
public enum Trouble {
  /** No connection was made, so nothing was sent. */
  UNREACHABLE(true, false),
  /** The target answered "not now": too many requests, or a version conflict. */
  BUSY(true, false),
  /** The target failed while it worked on the request, which may have landed. */
  SERVER_ERROR(true, true),
  /** A time-out or a lost reply. The request may have landed, or may still be on its way. */
  NO_ANSWER(true, true),
  /** The credentials are missing, wrong or expired. A run waits for them to be renewed. */
  CREDENTIALS(false, false),
  /** The target does not serve this kind of object at all. */
  NOT_SERVED(false, false),
  /** The target said no, could not be trusted, or is not in the state that was approved. */
  REFUSED(false, false),
  /** A request that cannot safely be repeated may have landed, and there is no way to tell. */
  UNKNOWABLE(false, true);

  private static final Pattern GAVE_UP = Pattern.compile("(?i)timed? ?out|deadline exceeded");

  private final boolean retryable;
  private final boolean mayHaveLanded;

  Trouble(boolean retryable, boolean mayHaveLanded) {
    this.retryable = retryable;
    this.mayHaveLanded = mayHaveLanded;
  }

  /**
   * For HTTP 5xx. A gateway or a server that gave up waiting has not heard from what is behind it.
   */
  public static Trouble ofServerError(int status, String message) {
    boolean gaveUp = status >= 502 || GAVE_UP.matcher(message).find();
    return gaveUp ? NO_ANSWER : SERVER_ERROR;
  }

  public boolean retryable() {
    return retryable;
  }

  public boolean mayHaveLanded() {
    return mayHaveLanded;
  }
}
