package dev.suture.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** A mistake in what a user typed or configured. The message is one line and names the cause. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public BadInputException(String message) {
    super(Text.oneLine(message));
  }

  /** For a name that is not among the valid ones. It suggests the nearest. */
  public static BadInputException unknown(String what, String given, Collection<String> valid) {
    String start = "unknown " + what + " '" + Text.shorten(given, 80) + "'";
    String hint =
        valid.stream()
            .sorted()
            .min(Comparator.comparingInt(name -> distance(given, name)))
            .map(name -> "did you mean '" + name + "'?")
            .orElse("there are none");
    return new BadInputException(start + "; " + hint);
  }

  /** Edit distance, except that a name which contains the given text is nearest of all. */
  private static int distance(String given, String name) {
    String from = Text.shorten(given, 80).toLowerCase(Locale.ROOT);
    String to = name.toLowerCase(Locale.ROOT);
    if (from.length() > 2 && to.contains(from)) {
      return 0;
    }
    int[] previous = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int[] current = new int[to.length() + 1];
      current[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replace = previous[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        current[j] = Math.min(replace, Math.min(previous[j], current[j - 1]) + 1);
      }
      previous = current;
    }
    return previous[to.length()];
  }
}
