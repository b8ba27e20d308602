package dev.suture.store;

import dev.suture.text.BadInputException;
import dev.suture.text.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Part of a list.
 *
 * @param next the cursor of the page after this one; null on the last
 */
public record Page<T>(List<T> items, @Nullable String next) {
  public static final int LARGEST = 1000;

  static void checkLimit(int limit) {
    if (limit < 1 || limit > LARGEST) {
      throw new BadInputException("limit must be from 1 to " + LARGEST + ", not " + limit);
    }
  }

  static Matcher parseCursor(Pattern form, String cursor) {
    Matcher parts = form.matcher(cursor);
    if (!parts.matches()) {
      throw new BadInputException(
          "'" + Text.shorten(cursor, 80) + "' is not a cursor from an earlier page");
    }
    return parts;
  }
}
