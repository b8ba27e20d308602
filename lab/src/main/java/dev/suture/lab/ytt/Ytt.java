package dev.suture.lab.ytt;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises overlays by their structure: a match on documents, then maps whose keys may be marked
 * as optional or to be removed. Whatever else a file holds is an error, never silently accepted.
 */
public final class Ytt {
  private static final char NO_BREAK_SPACE = '\u00a0';
  private static final Pattern LOAD =
      Pattern.compile("#@ *load\\(\"@ytt:overlay\", *\"overlay\"\\)");
  private static final Pattern ASSIGNMENT = Pattern.compile("#@ +(\\w+) *= *(.+)");
  private static final Pattern MATCH =
      Pattern.compile(
          "#@overlay/match by=(.+?)(?:, *expects=\"?(\\d+\\+?)\"?|, *(missing_ok=True))?");
  private static final Pattern KEY_DIRECTIVE =
      Pattern.compile("#@overlay/(remove|match (missing_ok=True|when=\"?1\\+?\"?))");
  private static final Pattern KEY = Pattern.compile("( *)\"?([^\\s\"]+)\"?:(?: .*)?");

  private final String file;
  private final List<String> lines;
  private final Matchers matchers = new Matchers();
  private boolean loaded;

  private Ytt(String file, String text) {
    this.file = file;
    this.lines = text.lines().map(String::stripTrailing).toList();
  }

  /** Changes the documents in place, in file-name order. Only YAML files count. */
  public static void apply(SortedMap<String, String> files, List<ObjectNode> documents)
      throws YttError {
    for (Map.Entry<String, String> file : files.entrySet()) {
      if (file.getKey().endsWith(".yaml") || file.getKey().endsWith(".yml")) {
        for (Overlay overlay : new Ytt(file.getKey(), file.getValue()).overlays()) {
          overlay.applyTo(documents);
        }
      }
    }
  }

  private List<Overlay> overlays() throws YttError {
    List<Overlay> overlays = new ArrayList<>();
    Matcher match = null;
    List<String> body = new ArrayList<>();
    for (int index = 0; index < lines.size(); index++) {
      String line = lines.get(index);
      if (isBody(line, index + 1)) {
        body.add(line);
        continue;
      }
      Matcher next = MATCH.matcher(line.strip());
      if (next.matches()) {
        if (match != null) {
          overlays.add(overlay(match, body));
        }
        match = next;
        body = new ArrayList<>();
      } else {
        evaluate(line.strip(), index + 1);
      }
    }
    if (match != null) {
      overlays.add(overlay(match, body));
    } else if (body.stream().anyMatch(line -> !line.isBlank() && !line.equals("---"))) {
      parse(body);
    }
    return overlays;
  }

  private boolean isBody(String line, int number) throws YttError {
    String text = line.strip();
    boolean indentedMarker = text.equals("---") && !line.equals(text);
    if (indentedMarker || (text.indexOf(NO_BREAK_SPACE) == 0)) {
      throw unreadable("line " + number + ": mapping values are not allowed in this context");
    }
    return !text.startsWith("#") || KEY_DIRECTIVE.matcher(text).matches();
  }

  private void evaluate(String comment, int number) throws YttError {
    Matcher assignment = ASSIGNMENT.matcher(comment);
    if (LOAD.matcher(comment).matches()) {
      loaded = true;
    } else if (assignment.matches()) {
      matchers.define(assignment.group(1), assignment.group(2));
    } else if (!comment.startsWith("#!")) {
      throw new YttError(
          "Compiling YAML template '%s': Unknown syntax at line %d".formatted(file, number));
    }
  }

  private Overlay overlay(Matcher match, List<String> body) throws YttError {
    if (!loaded) {
      throw new YttError("undefined: overlay");
    }
    if (!body.contains("---")) {
      throw unreadable("a document's annotation must be followed by ---");
    }
    String fallback = match.group(3) == null ? "1" : "0+";
    String expects = match.group(2) == null ? fallback : match.group(2);
    return new Overlay(
        file, matchers.parse(match.group(1)), expects, parse(body), directives(body));
  }

  private ObjectNode parse(List<String> body) throws YttError {
    try {
      return Json.yaml(String.join("\n", body));
    } catch (IllegalArgumentException e) {
      throw unreadable(String.valueOf(e.getMessage()));
    }
  }

  private static Map<String, String> directives(List<String> body) {
    Map<String, String> byPath = new HashMap<>();
    SortedMap<Integer, String> keysByIndent = new TreeMap<>();
    StringBuilder pending = new StringBuilder();
    for (String line : body) {
      Matcher key = KEY.matcher(line);
      if (line.strip().startsWith("#")) {
        pending.append(line);
      } else if (key.matches()) {
        int indent = key.group(1).length();
        keysByIndent.tailMap(indent).clear();
        keysByIndent.put(indent, key.group(2));
        byPath.put("/" + String.join("/", keysByIndent.values()), pending.toString());
        pending.setLength(0);
      }
    }
    return byPath;
  }

  private YttError unreadable(String reason) {
    return new YttError("Unmarshaling YAML template '%s': yaml: %s".formatted(file, reason));
  }
}
