package dev.suture.report;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colour for a terminal. Every method first makes its text safe to print. */
public enum Style {
  PLAIN,
  COLOUR;

  // Controls other than tab and line feed, and the marks that reorder what is shown.
  private static final String UNSAFE =
      "[\\x00-\\x08\\x0B-\\x1F\\x7F-\\x9F\\u2028\\u2029\\u202A-\\u202E\\u2066-\\u2069]";
  private static final Pattern CONTROL = Pattern.compile(UNSAFE);
  private static final Pattern CONTROL_BUT_COLOUR =
      Pattern.compile("(?!\\x1B\\[(?:[012]|3[1236])m)" + UNSAFE);

  /** Spells out each control character as JSON would, so JSON stays valid and means the same. */
  public static String safe(String text) {
    return CONTROL.matcher(text).replaceAll(Style::spelled);
  }

  /** The last guard before printing: lets this style's own colours through, and nothing else. */
  public String printable(String text) {
    return this == PLAIN ? safe(text) : CONTROL_BUT_COLOUR.matcher(text).replaceAll(Style::spelled);
  }

  public String bold(String text) {
    return paint(1, text);
  }

  public String dim(String text) {
    return paint(2, text);
  }

  public String red(String text) {
    return paint(31, text);
  }

  public String green(String text) {
    return paint(32, text);
  }

  public String yellow(String text) {
    return paint(33, text);
  }

  public String cyan(String text) {
    return paint(36, text);
  }

  private String paint(int code, String text) {
    return this == PLAIN ? safe(text) : "\u001B[" + code + "m" + safe(text) + "\u001B[0m";
  }

  private static String spelled(MatchResult control) {
    return Matcher.quoteReplacement("\\u%04x".formatted((int) control.group().charAt(0)));
  }
}
