package dev.suture.cli;

import dev.suture.text.BadInputException;
import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Option;

/** The {@code -p key=value} options of a runbook. */
public final class ParameterOptions {
  @Option(
      names = {"-p", "--param"},
      paramLabel = "KEY=VALUE",
      description = "A parameter of the runbook. suture runbooks NAME lists them.")
  private List<String> pairs = new ArrayList<>();

  public Map<String, String> values() {
    Map<String, String> values = new TreeMap<>();
    for (String pair : pairs) {
      String[] parts = pair.split("=", 2);
      if (parts.length != 2) {
        throw new BadInputException("-p takes KEY=VALUE, not '" + Text.shorten(pair, 80) + "'");
      }
      if (values.put(parts[0], parts[1]) != null) {
        throw new BadInputException("the parameter '" + parts[0] + "' is given twice");
      }
    }
    return values;
  }
}
