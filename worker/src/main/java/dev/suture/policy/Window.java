package dev.suture.policy;

import dev.suture.text.BadInputException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A weekly maintenance window, by the wall clock of its zone.
 *
 * @param days the days on which it opens; empty for every day
 * @param to on the next day, if it is not after {@code from}
 */
public record Window(List<String> days, String from, String to, String zone) {
  private static final List<String> DAYS = List.of("mon", "tue", "wed", "thu", "fri", "sat", "sun");
  private static final Pattern TIME = Pattern.compile("([01]?\\d|2[0-3]):([0-5]\\d)|24:00");

  public Window {
    days.forEach(Window::day);
    time("from", from);
    time("to", to);
    if (from.equals("24:00")) {
      throw new BadInputException("a window cannot open at 24:00; use 00:00 of the next day");
    }
    zone(zone);
  }

  /** When the window that is open now opened, or else when the next one opens. */
  ZonedDateTime currentOrNextOpening(Instant now) {
    ZoneId place = zone(zone);
    LocalTime opens = time("from", from);
    LocalTime closes = time("to", to);
    LocalDate date = LocalDate.ofInstant(now, place).minusDays(1);
    while (true) {
      LocalDate lastDate = closes.isAfter(opens) ? date : date.plusDays(1);
      Instant start = firstReading(date, opens, place);
      Instant end = firstReading(lastDate, closes, place);
      if (opensOn(date.getDayOfWeek()) && start.isBefore(end) && end.isAfter(now)) {
        return start.atZone(place);
      }
      date = date.plusDays(1);
    }
  }

  /** The first moment at which the zone's clocks show this time, or jump past it. */
  private static Instant firstReading(LocalDate date, LocalTime time, ZoneId place) {
    ZoneOffsetTransition shift = place.getRules().getTransition(date.atTime(time));
    if (shift != null && shift.isGap()) {
      return shift.getInstant();
    }
    return ZonedDateTime.of(date, time, place).toInstant();
  }

  private boolean opensOn(DayOfWeek day) {
    return days.isEmpty() || days.stream().map(Window::day).anyMatch(day::equals);
  }

  private static DayOfWeek day(String name) {
    for (DayOfWeek day : DayOfWeek.values()) {
      if (day.name().equalsIgnoreCase(name) || day.name().substring(0, 3).equalsIgnoreCase(name)) {
        return day;
      }
    }
    throw BadInputException.unknown("day", String.valueOf(name), DAYS);
  }

  private static LocalTime time(String key, String text) {
    Bounds.required(key, text);
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      throw new BadInputException(
          "%s must be a time such as \"22:00\", not '%s'".formatted(key, text));
    }
    if (parts.group(1) == null) {
      return LocalTime.MIDNIGHT;
    }
    return LocalTime.of(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
  }

  private static ZoneId zone(String name) {
    Bounds.required("zone", name);
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw BadInputException.unknown("time zone", name, ZoneId.getAvailableZoneIds());
    }
  }
}
