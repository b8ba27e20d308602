package dev.suture.plan;

import static java.util.stream.Collectors.joining;

import dev.suture.text.Text;
import java.util.List;

/** A step as a person would type it. It is kept as words, so that quoting happens once. */
public record Command(List<String> words) {
  public static Command of(String... words) {
    return new Command(List.of(words));
  }

  public String toShell() {
    return words.stream().map(Text::shellWord).collect(joining(" "));
  }
}
