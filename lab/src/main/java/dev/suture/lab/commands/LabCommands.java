package dev.suture.lab.commands;

import com.google.auto.service.AutoService;
import dev.suture.cli.CommandGroup;
import dev.suture.cli.Subcommand;
import dev.suture.cli.Terminal;
import java.util.List;
import java.util.concurrent.Callable;

/** Adds the lab's commands to {@code suture} wherever the lab is on the class path. */
@AutoService(CommandGroup.class)
public final class LabCommands implements CommandGroup {
  @Override
  public List<Subcommand> commands() {
    return List.of(
        new Entry("demo", "Plant a fault in a throwaway lab, and watch a run fix it"),
        new Entry("lab", "Start or stop a lab to rehearse in"));
  }

  private record Entry(String name, String summary) implements Subcommand {
    @Override
    public Callable<Integer> create(Terminal terminal) {
      return name.equals("demo") ? new DemoCommand(terminal) : new LabCommand(terminal);
    }
  }
}
