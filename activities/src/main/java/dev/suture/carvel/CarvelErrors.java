package dev.suture.carvel;

import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carvel's tools quote their input in errors, and a package's input holds passwords. */
public final class CarvelErrors {
  private static final Pattern TEMPLATE_TOOL =
      Pattern.compile("(?m)^(ytt|kbld|helm|sops|cue): Error");
  private static final Pattern OTHER_TOOL = Pattern.compile("(?m)^(kapp|vendir): Error");
  private static final Pattern MISSING_SECRET =
      Pattern.compile("secrets \"[-.a-z0-9]+\" not found\\s*");

  /** Fixed phrases, which say what kind of mistake it is and cannot hold a value. */
  private static final List<String> TEMPLATE_PHRASES =
      List.of(
          "Unmarshaling YAML template",
          "Compiling YAML template",
          "Overlaying",
          "Validating final data values",
          "mapping values are not allowed in this context",
          "did not find expected key",
          "could not find expected ':'",
          "found character that cannot start any token",
          "Unknown syntax",
          "Expected number of matched nodes",
          "unhandled index operation",
          "invalid literal",
          "has no field or method",
          "undefined",
          "assert.fail");

  private static final String FILE = "[-\\w./]+\\.(?:ya?ml|star|txt)";

  /** The places in which ytt itself names a file. */
  private static final Pattern PLACE =
      Pattern.compile(
          "(?m)(?:template '|^\\s*(?=\\S+ \\|)|on line |following order: (?=[^,)]*\\)))("
              + FILE
              + "(?::\\d+)?)");

  /** ytt prints the line that it failed on as {@code file.yaml:12 | text}. */
  private static final Pattern QUOTED_LINE = Pattern.compile("(?m)^(.*?\\d+ \\|).*$");

  /** kapp's diff of an object, and the API server's excerpt of a request that it cannot parse. */
  private static final Pattern EXCERPT =
      Pattern.compile("(?s)(Recalculated diff:|error found in #\\d+ byte of).*");

  /** The API server repeats a value that it rejects. A selector holds only labels. */
  private static final Pattern REJECTED_VALUE =
      Pattern.compile("(spec\\.selector:\\s+)?(?:Invalid|Unsupported|Duplicate) value:");

  private static final Pattern URL_CREDENTIALS = Pattern.compile("://[^/\\s@]+@");

  /**
   * Whatever a pattern hides has one of these in it. A scan passes every text of every package's
   * status through {@link #safe}, and looking for these first saves a fifth of its time.
   */
  private static final List<String> MARKERS =
      List.of(": Error", " |", "Recalculated diff:", "error found in #", " value:", "://");

  private CarvelErrors() {}

  static boolean fromTemplateTool(String error) {
    return TEMPLATE_TOOL.matcher(error).find();
  }

  /** Whether it is kapp's or vendir's, which never evaluate a template. */
  static boolean fromOtherTool(String error) {
    return !fromTemplateTool(error) && OTHER_TOOL.matcher(error).find();
  }

  /** An error with the parts hidden that are known to quote the package. */
  public static String safe(String error) {
    if (MARKERS.stream().noneMatch(error::contains)) {
      return error;
    }
    if (fromTemplateTool(error)) {
      return outline(error);
    }
    String text = QUOTED_LINE.matcher(error).replaceAll("$1 (line hidden)");
    text = EXCERPT.matcher(text).replaceAll("$1 (hidden)");
    return URL_CREDENTIALS.matcher(withoutRejectedValues(text)).replaceAll("://(hidden)@");
  }

  /**
   * A template's error can quote any value in any words, so nothing of it is kept but the tool,
   * known phrases and the names of files.
   */
  static String outline(String error) {
    if (error.isEmpty() || MISSING_SECRET.matcher(error).matches()) {
      return error;
    }
    Matcher tool = TEMPLATE_TOOL.matcher(error);
    List<String> parts = new ArrayList<>(List.of(tool.find() ? tool.group() : "Error"));
    TEMPLATE_PHRASES.stream().filter(error::contains).forEach(parts::add);
    List<String> places =
        PLACE.matcher(error).results().map(place -> place.group(1)).distinct().toList();
    String where = places.isEmpty() ? "" : ", in " + Text.some(places);
    return String.join(": ", parts)
        + where
        + " (the rest is hidden, since it can quote the package's values; see the App's status.usefulErrorMessage)";
  }

  private static String withoutRejectedValues(String error) {
    StringBuilder kept = new StringBuilder();
    Matcher rejected = REJECTED_VALUE.matcher(error);
    int position = 0;
    while (rejected.find(position)) {
      kept.append(error, position, rejected.end());
      position = rejected.end();
      if (rejected.group(1) == null) {
        kept.append(" (hidden)");
        position = endOfValue(error, position);
      }
    }
    return kept.append(error, position, error.length()).toString();
  }

  /** The first colon outside quotes and brackets. A value that never closes takes all the rest. */
  private static int endOfValue(String error, int start) {
    int depth = 0;
    boolean quoted = false;
    boolean escaped = false;
    for (int index = start; index < error.length(); index++) {
      char next = error.charAt(index);
      if (escaped || next == '\\') {
        escaped = !escaped;
      } else if (next == '"') {
        quoted = !quoted;
      } else if (!quoted && "{[(".indexOf(next) >= 0) {
        depth++;
      } else if (!quoted && "}])".indexOf(next) >= 0) {
        depth--;
      } else if (!quoted && depth == 0 && next == ':') {
        return index;
      }
    }
    return error.length();
  }
}
