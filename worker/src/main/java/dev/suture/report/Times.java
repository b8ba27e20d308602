package dev.suture.report;

import dev.suture.text.BadInputException;
import dev.suture.text.Text;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations and moments as reports print them and people type them. */
public final class Times {
  private static final String PART = "(\\d{1,6}) ?(ms|s|m|h|d)";
  private static final Pattern ONE_PART = Pattern.compile(PART);
  private static final Pattern DURATION = Pattern.compile("(" + PART + " ?){1,5}");

  private Times() {}

  /** Reads {@code 90s}, {@code 2d} or {@code 1h30m}. A bare number is refused, unless it is 0. */
  public static Duration duration(String text) {
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    if (!DURATION.matcher(text).matches()) {
      throw new BadInputException(
          "'%s' is not a duration; write it like 90s, 30m, 24h or 2d"
              .formatted(Text.shorten(text, 40)));
    }
    Duration total = Duration.ZERO;
    Matcher part = ONE_PART.matcher(text);
    while (part.find()) {
      total = total.plus(Long.parseLong(part.group(1)), unit(part.group(2)));
    }
    return total;
  }

  /** Reads a time with its offset, a date (midnight UTC), or a duration meaning that long ago. */
  public static Instant moment(String text, Instant now) {
    if (DURATION.matcher(text).matches()) {
      return now.minus(duration(text));
    }
    try {
      return text.contains("T")
          ? OffsetDateTime.parse(text).toInstant()
          : LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
    } catch (DateTimeException e) {
      throw new BadInputException(
          "'%s' is not a time; write it like 2026-03-01, 2026-03-01T14:00:00Z, or 24h for a day ago"
              .formatted(Text.shorten(text, 40)));
    }
  }

  private static ChronoUnit unit(String suffix) {
    return switch (suffix) {
      case "ms" -> ChronoUnit.MILLIS;
      case "s" -> ChronoUnit.SECONDS;
      case "m" -> ChronoUnit.MINUTES;
      case "h" -> ChronoUnit.HOURS;
      default -> ChronoUnit.DAYS;
    };
  }
}
