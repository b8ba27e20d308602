package dev.suture.lab.commands;

import dev.suture.cli.Terminal;
import java.util.concurrent.Callable;

/** A subcommand of {@code suture lab}. Register it with {@code @AutoService}. */
public interface LabTool {
  String name();

  /** An object with picocli's annotations, whose call returns the exit code. */
  Callable<Integer> create(Terminal terminal);
}
