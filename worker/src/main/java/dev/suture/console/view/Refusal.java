package dev.suture.console.view;

import java.util.List;
import java.util.Map;

/** A form that was turned down, with what was typed into it, so that nothing is typed twice. */
public record Refusal(String action, String message, Map<String, String> fields) {
  public static final Refusal NONE = new Refusal("", "", Map.of());

  /** A sentence, or empty if nothing was refused. */
  public String describe() {
    return action.isEmpty() ? "" : "Could not " + action + ": " + message;
  }

  public String typed(String field) {
    return fields.getOrDefault(field, "");
  }

  /** What was typed into a field, if the form was for one of these actions. */
  public String typedFor(String field, String... actions) {
    return List.of(actions).contains(action) ? typed(field) : "";
  }
}
