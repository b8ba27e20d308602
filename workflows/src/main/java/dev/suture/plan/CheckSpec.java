package dev.suture.plan;

import java.time.Duration;
import java.util.List;

/**
 * A typed check: something to wait for on the target. The rules of {@link ChangeSpec} for names,
 * fields and {@code baseline} hold here too.
 */
public interface CheckSpec {
  /** One line that says what is awaited, such as {@code The package reconciles}. */
  String summary();

  Duration deadline();

  /** What happens to the run's changes when the target shows that the check cannot pass. */
  default Check.Response onFailure() {
    return Check.Response.UNDO;
  }

  /** What happens to them when time runs out. */
  default Check.Response onDeadline() {
    return onFailure();
  }

  /** What a person should do when the check fails and the changes stay. */
  default String advice() {
    return "";
  }

  /**
   * True when it waits for a person to run {@link #commands()}. The run is then "waiting", and once
   * the check has passed nothing is undone.
   */
  default boolean manual() {
    return false;
  }

  /** How a person would make the check. */
  default List<Command> commands() {
    return List.of();
  }
}
