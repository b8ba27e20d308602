package dev.suture.lab.chaos;

import com.google.auto.service.AutoService;
import dev.suture.cli.Terminal;
import dev.suture.lab.commands.LabTool;
import java.util.concurrent.Callable;

/** Adds {@code chaos} to {@code suture lab}. */
@AutoService(LabTool.class)
public final class ChaosTool implements LabTool {
  @Override
  public String name() {
    return "chaos";
  }

  @Override
  public Callable<Integer> create(Terminal terminal) {
    return new ChaosCommand(terminal);
  }
}
