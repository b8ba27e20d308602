package dev.suture.targets;

import dev.suture.plan.Command;

/** A configured target. Opening one reads no file and makes no connection; using it does. */
public interface Target extends AutoCloseable {
  String name();

  /**
   * Proves that the target answers and accepts the credentials.
   *
   * @return a short description of what answered
   * @throws TargetException with the cause, and how to mend it
   */
  String probe();

  /** A plan's command, with whatever makes it reach this target. */
  default Command aim(Command command) {
    return command;
  }

  @Override
  default void close() {}
}
