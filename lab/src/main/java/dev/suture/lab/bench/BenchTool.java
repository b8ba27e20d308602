package dev.suture.lab.bench;

import com.google.auto.service.AutoService;
import dev.suture.cli.Terminal;
import dev.suture.lab.commands.LabTool;
import java.util.concurrent.Callable;

/** Adds {@code suture lab bench}. */
@AutoService(LabTool.class)
public final class BenchTool implements LabTool {
  @Override
  public String name() {
    return "bench";
  }

  @Override
  public Callable<Integer> create(Terminal terminal) {
    return new BenchCommand(terminal);
  }
}
