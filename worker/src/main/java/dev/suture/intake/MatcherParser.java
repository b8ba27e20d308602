package dev.suture.intake;

import dev.suture.text.BadInputException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads Alertmanager's matcher syntax: {@code a="x", b!=y, c=~"z.*"}, with optional braces around
 * the list and optional double quotes around a name or a value.
 */
final class MatcherParser {
  private static final String ENDS_A_NAME = "=!~,{}\"'";

  private final String original;
  private final String text;
  private int position;

  private MatcherParser(String original) {
    this.original = original;
    String stripped = original.strip();
    boolean braced = stripped.startsWith("{") && stripped.endsWith("}");
    this.text = braced ? stripped.substring(1, stripped.length() - 1) : stripped;
  }

  /** Returns at least one matcher, or throws {@link BadInputException}. */
  static List<Matcher> parse(String text) {
    return new MatcherParser(text).list();
  }

  private List<Matcher> list() {
    List<Matcher> matchers = new ArrayList<>();
    do {
      matchers.add(new Matcher(name(), operator(), value()));
      if (!atEnd() && !take(",")) {
        throw mistake("expected a comma after the value");
      }
    } while (!atEnd());
    return matchers;
  }

  private String name() {
    if (take("\"")) {
      return quoted();
    }
    int start = position;
    while (position < text.length() && continuesName(text.charAt(position))) {
      position++;
    }
    if (position == start) {
      throw mistake("expected a label's name");
    }
    return text.substring(start, position);
  }

  private static boolean continuesName(char character) {
    return !Character.isWhitespace(character) && ENDS_A_NAME.indexOf(character) < 0;
  }

  private Matcher.Operator operator() {
    for (Matcher.Operator operator : Matcher.Operator.values()) {
      if (take(operator.symbol)) {
        return operator;
      }
    }
    throw mistake("expected =, !=, =~ or !~ after the label's name");
  }

  private String value() {
    if (take("\"")) {
      return quoted();
    }
    int comma = text.indexOf(',', position);
    int end = comma < 0 ? text.length() : comma;
    String bare = text.substring(position, end).strip();
    position = end;
    // Taken literally, these would make a route that silently never matches.
    if (bare.contains("\"") || bare.matches("(?s)[='`\u2018\u201C].*")) {
      throw mistake("put the value between plain double quotes");
    }
    return bare;
  }

  private String quoted() {
    StringBuilder value = new StringBuilder();
    while (position < text.length()) {
      char character = text.charAt(position++);
      if (character == '"') {
        return value.toString();
      }
      if (character == '\\' && position < text.length()) {
        value.append(unescape(text.charAt(position++)));
      } else {
        value.append(character);
      }
    }
    throw mistake("a double quote is not closed");
  }

  /** Any other backslash stays, so that a regular expression can be written as it is. */
  private static String unescape(char character) {
    return switch (character) {
      case 'n' -> "\n";
      case '"', '\\' -> String.valueOf(character);
      default -> "\\" + character;
    };
  }

  private boolean take(String expected) {
    if (atEnd() || !text.startsWith(expected, position)) {
      return false;
    }
    position += expected.length();
    return true;
  }

  /** Skips white space first. */
  private boolean atEnd() {
    while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
      position++;
    }
    return position == text.length();
  }

  private BadInputException mistake(String problem) {
    return new BadInputException(
        "bad matcher '%s': %s, as in severity=\"critical\"".formatted(original, problem));
  }
}
