package dev.suture.runbooks.osimage;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Kubernetes label selector. Terms keep the spelling that their author gave them. */
record Selector(List<Term> terms) {
  private static final String KEY = "([A-Za-z0-9][-\\w./]*)";
  private static final String VALUE = "[-\\w.]*";
  private static final Pattern COMMA_OUTSIDE_SET = Pattern.compile(",(?![^(]*\\))");
  private static final Pattern PRESENCE = Pattern.compile("(!?)\\s*" + KEY);
  private static final Pattern EQUALITY = Pattern.compile(KEY + "\\s*(==?|!=)\\s*(" + VALUE + ")");
  private static final Pattern BOUND = Pattern.compile(KEY + "\\s*([<>])\\s*(\\d{1,18})");
  private static final Pattern SET =
      Pattern.compile(KEY + "\\s+(in|notin)\\s*\\(([-\\w.,\\s]*)\\)");

  enum Operator {
    IN,
    NOT_IN,
    EXISTS,
    ABSENT,
    ABOVE,
    BELOW
  }

  record Term(String text, String key, Operator operator, List<String> values) {
    boolean matches(Map<String, String> labels) {
      String value = labels.get(key);
      if (value == null) {
        return operator == Operator.NOT_IN || operator == Operator.ABSENT;
      }
      return switch (operator) {
        case IN -> values.contains(value);
        case NOT_IN -> !values.contains(value);
        case EXISTS -> true;
        case ABSENT -> false;
        case ABOVE -> isNumber(value) && Long.parseLong(value) > Long.parseLong(values.get(0));
        case BELOW -> isNumber(value) && Long.parseLong(value) < Long.parseLong(values.get(0));
      };
    }

    private static boolean isNumber(String value) {
      return value.matches("\\d{1,18}");
    }

    private boolean picks(String label) {
      return key.equals(label) && operator == Operator.IN;
    }
  }

  /** Empty if the text is no selector. Blank text selects everything. */
  static Optional<Selector> parse(String text) {
    List<Term> terms = new ArrayList<>();
    if (!text.isBlank()) {
      for (String piece : COMMA_OUTSIDE_SET.split(text, -1)) {
        Optional<Term> term = parseTerm(piece.strip());
        if (term.isEmpty()) {
          return Optional.empty();
        }
        terms.add(term.get());
      }
    }
    return Optional.of(new Selector(List.copyOf(terms)));
  }

  private static Optional<Term> parseTerm(String text) {
    Matcher presence = PRESENCE.matcher(text);
    if (presence.matches()) {
      Operator operator = presence.group(1).isEmpty() ? Operator.EXISTS : Operator.ABSENT;
      return Optional.of(new Term(text, presence.group(2), operator, List.of()));
    }
    return Stream.of(EQUALITY, BOUND, SET)
        .map(form -> form.matcher(text))
        .filter(Matcher::matches)
        .findFirst()
        .map(term -> new Term(text, term.group(1), operator(term.group(2)), values(term.group(3))));
  }

  private static Operator operator(String symbol) {
    return switch (symbol) {
      case "!=", "notin" -> Operator.NOT_IN;
      case ">" -> Operator.ABOVE;
      case "<" -> Operator.BELOW;
      default -> Operator.IN;
    };
  }

  private static List<String> values(String list) {
    return Arrays.stream(list.split(",", -1)).map(String::strip).toList();
  }

  boolean matches(Map<String, String> labels) {
    return terms.stream().allMatch(term -> term.matches(labels));
  }

  /** The one value that the selector asks this label to have, if it asks for one. */
  Optional<String> required(String label) {
    return terms.stream()
        .filter(term -> term.picks(label) && term.values().size() == 1)
        .map(term -> term.values().get(0))
        .findFirst();
  }

  /** Drops the terms that pick values for this label. Those that rule values out stay. */
  Selector without(String label) {
    return new Selector(terms.stream().filter(term -> !term.picks(label)).toList());
  }

  /** Asks for this value, in the place of the first term that picked one, or else at the end. */
  Selector with(String label, String value) {
    List<Term> result = new ArrayList<>(without(label).terms);
    int place = (int) terms.stream().takeWhile(term -> !term.picks(label)).count();
    result.add(place, new Term(label + "=" + value, label, Operator.IN, List.of(value)));
    return new Selector(List.copyOf(result));
  }

  String text() {
    return terms.stream().map(Term::text).collect(joining(","));
  }
}
