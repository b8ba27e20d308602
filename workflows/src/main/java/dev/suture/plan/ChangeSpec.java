package dev.suture.plan;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A typed change: a record that holds all that its handler needs, object UIDs included, and no
 * secret.
 *
 * <p>The record's simple name is the change's kind and its activity's name. That name and the
 * record's fields are stored in histories and audit records, so they are never renamed. Every field
 * is in the gate's digest except one named {@code baseline}, which is for readings that churn; the
 * handler gets it from the re-check, made under the lock.
 */
public interface ChangeSpec {
  Reversibility reversibility();

  /** One imperative line. */
  String summary();

  /** What is written to, such as {@code Secret tkg-system/name}. */
  String object();

  List<Edit> edits();

  /** How a person would make the change. */
  List<Command> commands();

  /** How a person would take it back. */
  default List<Command> undoCommands() {
    return List.of();
  }

  /** For a lasting or irreversible change, a sentence on what no undo brings back. */
  default @Nullable String stays() {
    return null;
  }

  /** The longest that one attempt at the change or its undo may take. */
  default Duration timeout() {
    return Duration.ofMinutes(2);
  }
}
