package dev.suture.lab.testing;

import dev.suture.lab.worker.JavaProcess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs a {@code suture} command. */
public final class Cli {
  private Cli() {}

  public static Result run(Path folder, Map<String, String> environment, String... arguments) {
    ProcessBuilder command = JavaProcess.command("dev.suture.cli.Main", List.of(arguments));
    command.directory(folder.toFile()).environment().putAll(environment);
    try {
      Path err = Files.createTempFile(folder, "stderr", null);
      Process process = command.redirectError(err.toFile()).start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return new Result(process.onExit().join().exitValue(), out, Files.readString(err));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
