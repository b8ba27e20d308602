package dev.suture.lab.clusterapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Matches label selectors as the resolver does. */
final class Labels {
  private static final Pattern TERM =
      Pattern.compile(
          "\\G\\s*(!?)([\\w./-]+)\\s*(?:(==?|!=)\\s*([\\w.-]*)|(in|notin)\\s*\\(([^)]*)\\))?\\s*(?:,|$)");

  private Labels() {}

  static boolean match(String selector, JsonNode labels) throws Denial {
    Matcher term = TERM.matcher(selector);
    boolean all = true;
    int end = 0;
    while (term.find()) {
      all &= holds(term, labels.path(term.group(2)));
      end = term.end();
    }
    if (!selector.substring(end).isBlank()) {
      throw new Denial("error parsing selector: '" + selector + "'");
    }
    return all;
  }

  private static boolean holds(Matcher term, JsonNode label) {
    String operator = term.group(3) != null ? term.group(3) : term.group(5);
    if (operator == null) {
      return label.isTextual() == term.group(1).isEmpty();
    }
    String values = term.group(3) != null ? term.group(4) : term.group(6);
    boolean listed =
        label.isTextual()
            && List.of(values.strip().split("\\s*,\\s*", -1)).contains(label.asText());
    boolean negated = operator.equals("!=") || operator.equals("notin");
    return listed != negated;
  }
}
