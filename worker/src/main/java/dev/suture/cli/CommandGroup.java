package dev.suture.cli;

import java.util.List;

/** Several commands of one package, found by {@link java.util.ServiceLoader} as one. */
public interface CommandGroup {
  List<Subcommand> commands();
}
