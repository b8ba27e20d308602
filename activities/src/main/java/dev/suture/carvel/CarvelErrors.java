package dev.suture.carvel;

import java.util.regex.Pattern;

/** Carvel's tools quote their input in errors, and a package's input holds passwords. */
final class CarvelErrors {
  /** ytt prints the line that it failed on as {@code file.yaml:12 | text}. */
  private static final Pattern QUOTED_LINE = Pattern.compile("(?m)^(.*?\\d+ \\|).*$");

  private static final Pattern URL_CREDENTIALS = Pattern.compile("://[^/\\s@]+@");

  private CarvelErrors() {}

  static String safe(String error) {
    String withoutSource = QUOTED_LINE.matcher(error).replaceAll("$1 (line hidden)");
    return URL_CREDENTIALS.matcher(withoutSource).replaceAll("://(hidden)@");
  }
}
