package dev.suture.lab.commands;

import dev.suture.lab.Scenario;
import dev.suture.lab.worker.JavaProcess;
import dev.suture.programs.Program;
import dev.suture.programs.ProgramException;
import dev.suture.programs.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** The process that {@code lab up} leaves running. It ends on SIGTERM. */
final class LabDaemon {
  private LabDaemon() {}

  static ProcessBuilder command(LabFolder folder, boolean withWorker, List<String> scenarios) {
    List<String> arguments =
        new ArrayList<>(List.of(folder.root().toString(), String.valueOf(withWorker)));
    arguments.addAll(scenarios);
    ProcessBuilder command = JavaProcess.command(LabDaemon.class.getName(), arguments);
    // In a session of its own, it survives the terminal and whatever ends the caller's group.
    Program setsid = Program.fromConda("setsid", "util-linux", "2");
    command
        .command()
        .add(0, Programs.forUser().installed(setsid).map(Path::toString).orElse("nohup"));
    return command;
  }

  public static void main(String[] args) {
    LabFolder folder = new LabFolder(Path.of(args[0]));
    List<Scenario> scenarios = Arrays.stream(args).skip(2).map(Scenarios::named).toList();
    try (Teardown teardown = new Teardown()) {
      Rehearsal.start(
          folder, scenarios, Boolean.parseBoolean(args[1]), teardown, System.err::println);
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ProgramException | IllegalArgumentException e) {
      System.err.println(e.getMessage());
    } catch (RuntimeException e) {
      System.err.println(e);
    }
    System.exit(1);
  }
}
