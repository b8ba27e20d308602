package dev.suture.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.json.Json;
import dev.suture.report.Style;
import java.io.ByteArrayOutputStream;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a command knows of its surroundings.
 *
 * @param folder what relative paths start from
 * @param interactive whether a person's terminal is both the input and the output
 */
public record Terminal(
    InputStream in,
    PrintStream out,
    PrintStream err,
    Map<String, String> env,
    Path folder,
    boolean interactive) {

  public static Terminal system() {
    return new Terminal(
        System.in,
        new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        System.getenv(),
        Path.of("").toAbsolutePath(),
        isTerminal(System.console()));
  }

  /** An environment variable, unless it is blank. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(env.get(name)).map(String::strip).filter(value -> !value.isEmpty());
  }

  public Style style() {
    boolean colour =
        interactive && variable("NO_COLOR").isEmpty() && !"dumb".equals(env.get("TERM"));
    return colour ? Style.COLOUR : Style.PLAIN;
  }

  /** Prints what the command was asked for, on standard output. */
  public void result(String text) {
    out.println(style().printable(text));
  }

  /** Prints anything else, on standard error. */
  public void progress(String text) {
    err.println(style().printable(text));
  }

  public void json(Object value) {
    jsonText(Json.write(value));
  }

  /** Prints JSON that is already text, indented. */
  public void jsonText(String json) {
    out.println(Style.safe(JsonText.indent(json)));
  }

  /** The next line of input, or empty if there is none. */
  public Optional<String> ask(String prompt) {
    err.print(style().printable(prompt.stripTrailing()) + " ");
    err.flush();
    Optional<String> answer = readLine();
    if (!interactive || answer.isEmpty()) {
      err.println();
    }
    return answer;
  }

  /** Reads byte by byte, so that the answer to a later question stays in the stream. */
  private Optional<String> readLine() {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    try {
      for (int next = in.read(); next != '\n'; next = in.read()) {
        if (next < 0) {
          return Optional.of(line.toString(UTF_8).strip()).filter(text -> !text.isEmpty());
        }
        line.write(next);
      }
    } catch (IOException e) {
      return Optional.empty();
    }
    return Optional.of(line.toString(UTF_8).strip());
  }

  /** Java 22 to 24 give a console even for a pipe, and have a method that tells them apart. */
  private static boolean isTerminal(@Nullable Console console) {
    if (console == null) {
      return false;
    }
    try {
      return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }
}
