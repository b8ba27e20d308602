package dev.suture.lab.commands;

import dev.suture.lab.Scenario;
import dev.suture.text.BadInputException;
import java.util.Iterator;
import java.util.List;

/** The scenarios' names, for help texts, and the scenario behind a name. */
final class Scenarios implements Iterable<String> {
  static Scenario named(String name) {
    return Scenario.all().stream()
        .filter(scenario -> scenario.name().equals(name))
        .findFirst()
        .orElseThrow(() -> BadInputException.unknown("scenario", name, names()));
  }

  @Override
  public Iterator<String> iterator() {
    return names().iterator();
  }

  private static List<String> names() {
    return Scenario.all().stream().map(Scenario::name).toList();
  }
}
