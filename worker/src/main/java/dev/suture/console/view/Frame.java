package dev.suture.console.view;

import java.time.Instant;

/**
 * What every page needs.
 *
 * @param user empty when nobody is signed in
 * @param csrf goes into every form
 */
public record Frame(String user, String csrf, String path, Instant now) {
  /** The {@code aria-current} of a link in the navigation. */
  public String current(String section) {
    return path.equals(section) ? "page" : "false";
  }
}
