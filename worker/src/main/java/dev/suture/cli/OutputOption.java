package dev.suture.cli;

import dev.suture.text.BadInputException;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code -o} option of a command that prints text or JSON. */
public final class OutputOption {
  private boolean json;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORMAT",
      description = "text (the default) or json.")
  void format(String format) {
    json = oneOf(format, "text", "json").equals("json");
  }

  public boolean json() {
    return json;
  }

  /** For a command with formats of its own. */
  public static String oneOf(String format, String... valid) {
    if (!List.of(valid).contains(format)) {
      throw BadInputException.unknown("output format", format, List.of(valid));
    }
    return format;
  }
}
