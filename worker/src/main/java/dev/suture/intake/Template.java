package dev.suture.intake;

import static java.util.regex.Matcher.quoteReplacement;

import dev.suture.text.BadInputException;
import java.util.Map;
import java.util.regex.Pattern;

/** Text in which {@code ${NAME}} stands for a label. A label's value is never expanded again. */
record Template(String text) {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{\\s*([^\\s${}]+)\\s*}");

  Template {
    String rest = REFERENCE.matcher(text).replaceAll("");
    if (rest.contains("$") || rest.contains("{")) {
      throw new BadInputException("in '" + text + "', write a label as ${NAME}");
    }
  }

  boolean isLiteral() {
    return !REFERENCE.matcher(text).find();
  }

  /** Throws {@link BadInputException} if a label is missing. */
  String fill(Map<String, String> labels) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> quoteReplacement(label(labels, reference.group(1))));
  }

  static String label(Map<String, String> labels, String name) {
    String value = labels.getOrDefault(name, "");
    if (value.isEmpty()) {
      throw new BadInputException("the alert has no label '" + name + "'");
    }
    return value;
  }
}
