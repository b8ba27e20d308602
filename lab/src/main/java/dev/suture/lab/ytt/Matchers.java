package dev.suture.lab.ytt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.cluster.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the expressions that choose an overlay's documents. */
final class Matchers {
  private static final Pattern CALL = Pattern.compile("overlay\\.(\\w+)\\((.*)\\)");

  /** The one lambda understood: that of the Harbor article. */
  private static final Pattern KIND_BUT_NOT_PREFIX =
      Pattern.compile(
          "lambda .*: left\\[\"kind\"] == \"(\\w+)\" and not left\\[\"metadata\"]\\[\"name\"]\\.startswith\\(\"([^\"]+)\"\\)");

  private final Map<String, Predicate<JsonNode>> variables = new HashMap<>();

  void define(String name, String expression) throws YttError {
    variables.put(name, parse(expression));
  }

  Predicate<JsonNode> parse(String expression) throws YttError {
    Predicate<JsonNode> variable = variables.get(expression);
    if (variable != null) {
      return variable;
    }
    if (expression.equals("overlay.all")) {
      return document -> true;
    }
    Matcher lambda = KIND_BUT_NOT_PREFIX.matcher(expression);
    if (lambda.matches()) {
      return document ->
          document.path("kind").asText().equals(lambda.group(1))
              && !document.at("/metadata/name").asText().startsWith(lambda.group(2));
    }
    Matcher call = CALL.matcher(expression);
    if (!call.matches()) {
      throw new YttError("undefined: " + expression);
    }
    return switch (call.group(1)) {
      case "subset" -> subset(call.group(2));
      case "not_op" -> parse(call.group(2).strip()).negate();
      case "and_op" -> operands(call.group(2)).stream().reduce(document -> true, Predicate::and);
      case "or_op" -> operands(call.group(2)).stream().reduce(document -> false, Predicate::or);
      default -> throw new YttError("overlay has no ." + call.group(1) + " field or method");
    };
  }

  private List<Predicate<JsonNode>> operands(String arguments) throws YttError {
    List<Predicate<JsonNode>> operands = new ArrayList<>();
    int depth = 0;
    int start = 0;
    String terminated = arguments + ",";
    for (int i = 0; i < terminated.length(); i++) {
      char c = terminated.charAt(i);
      if (c == '(') {
        depth++;
      } else if (c == ')') {
        depth--;
      } else if (c == ',' && depth == 0) {
        operands.add(parse(terminated.substring(start, i).strip()));
        start = i + 1;
      }
    }
    return operands;
  }

  private static Predicate<JsonNode> subset(String literal) throws YttError {
    try {
      JsonNode wanted = Json.yaml(literal);
      return document -> contains(document, wanted);
    } catch (IllegalArgumentException e) {
      throw new YttError("cannot read the argument of overlay.subset: " + literal);
    }
  }

  private static boolean contains(JsonNode actual, JsonNode wanted) {
    if (!wanted.isObject()) {
      return wanted.equals(actual);
    }
    return wanted.propertyStream().allMatch(p -> contains(actual.path(p.getKey()), p.getValue()));
  }
}
