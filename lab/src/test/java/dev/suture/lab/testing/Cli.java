package dev.suture.lab.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.cli.Main;
import dev.suture.cli.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/** Runs a {@code suture} command in this JVM, with no input. */
public final class Cli {
  private Cli() {}

  public static Result run(Path folder, Map<String, String> environment, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8),
            environment,
            folder,
            false);
    int exitCode = Main.run(terminal, arguments);
    return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }
}
