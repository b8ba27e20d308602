package dev.suture.cli;

import java.util.concurrent.Callable;

/**
 * One command of {@code suture}, found by {@link java.util.ServiceLoader}. The overview loads every
 * one of them, so the work belongs in the object that {@link #create} makes.
 */
public interface Subcommand {
  String name();

  /** One short line for the overview. */
  String summary();

  /** Whether it works through the HTTP API, and so needs a running server. */
  default boolean callsServer() {
    return false;
  }

  /** An object with picocli's annotations, whose call returns the exit code. */
  Callable<Integer> create(Terminal terminal);
}
