package dev.suture.intake;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A route that is ready to use: one from the config, or a default. */
record Rule(List<Matcher> matchers, Action action) {
  interface Action {
    /** Empty to ignore the alert. Throws {@code BadInputException} if a label is missing. */
    Optional<Destination> destination(Map<String, String> labels);
  }

  static Rule of(List<String> matchers, Action action) {
    List<Matcher> parsed =
        matchers.stream().flatMap(text -> MatcherParser.parse(text).stream()).toList();
    return new Rule(parsed, action);
  }

  boolean matches(Map<String, String> labels) {
    return matchers.stream().allMatch(matcher -> matcher.matches(labels));
  }
}
