package dev.suture.lab.overlay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import dev.suture.programs.Program;
import dev.suture.programs.Programs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the programs that a person would: the shell, kubectl and the Temporal CLI. */
public final class Tools {
  private Tools() {}

  /** Returns standard output, having checked that the command succeeded. */
  public static String run(Path folder, String... command) {
    Path out = folder.resolve("command.out");
    Path err = folder.resolve("command.err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    Path kubectl = Programs.forUser().find(Program.kubectl());
    builder
        .environment()
        .put("PATH", kubectl.getParent() + File.pathSeparator + System.getenv("PATH"));
    builder.environment().put("HOME", folder.toString());
    builder.environment().keySet().removeIf(name -> name.startsWith("TEMPORAL_"));
    try {
      Process process = builder.start();
      try {
        await().until(() -> !process.isAlive());
      } finally {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
      }
      assertThat(process.exitValue()).as(Files.readString(err)).isZero();
      return Files.readString(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String temporal(Path folder, TestWorker worker, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Programs.forUser().find(Program.temporal()).toString());
    command.addAll(List.of(arguments));
    command.addAll(
        List.of(
            "--address",
            SharedLab.lab().temporal().address(),
            "--namespace",
            worker.temporalNamespace()));
    return run(folder, command.toArray(String[]::new));
  }
}
