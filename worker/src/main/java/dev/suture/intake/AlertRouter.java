package dev.suture.intake;

import dev.suture.catalog.Catalog;
import dev.suture.catalog.RunbookModule;
import dev.suture.runbook.Parameter;
import dev.suture.runbook.RunbookInfo;
import dev.suture.targets.Targets;
import dev.suture.text.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the run that an alert asks for. The first route that matches decides. */
public final class AlertRouter {
  private final List<Rule> rules = new ArrayList<>();
  private final Targets targets;

  /**
   * Checks all that can be checked without an alert.
   *
   * @throws BadInputException for a route that could never start a run
   */
  public AlertRouter(List<Route> routes, Catalog catalog, Targets targets) {
    this.targets = targets;
    for (Route route : routes) {
      try {
        rules.add(Rule.of(route.matchers(), action(route, catalog, targets)));
      } catch (BadInputException e) {
        throw new BadInputException("route " + (rules.size() + 1) + ": " + e.getMessage());
      }
    }
    List<RunbookInfo> runbooks = catalog.modules().stream().map(RunbookModule::info).toList();
    rules.addAll(DefaultRoutes.of(runbooks, targets));
  }

  /**
   * Empty if a route says to ignore the alert. The result is still to be {@linkplain #validate
   * validated}.
   *
   * @throws BadInputException if no route matches, or the route needs a label that is missing
   */
  Optional<Destination> route(Map<String, String> labels) {
    Rule rule =
        rules.stream()
            .filter(candidate -> candidate.matches(labels))
            .findFirst()
            .orElseThrow(() -> new BadInputException("no route matches its labels"));
    return rule.action().destination(labels);
  }

  /** Throws {@link BadInputException} for a target or a parameter that a run would not accept. */
  void validate(Destination destination) {
    targets.specFor(destination.runbook(), destination.target());
    destination.runbook().validate(destination.parameters());
  }

  private static Rule.Action action(Route route, Catalog catalog, Targets targets) {
    if (route.runbook() == null || route.target() == null) {
      return labels -> Optional.empty();
    }
    RunbookInfo runbook = catalog.module(route.runbook()).info();
    Template target = new Template(route.target());
    if (target.isLiteral()) {
      targets.specFor(runbook, target.text());
    }
    Map<String, Template> parameters = new TreeMap<>();
    route.parameters().forEach((name, text) -> parameters.put(name, new Template(text)));
    runbook.validate(withExamples(parameters, runbook));

    return labels -> {
      Map<String, String> values = new TreeMap<>();
      parameters.forEach((name, template) -> values.put(name, template.fill(labels)));
      return Optional.of(new Destination(runbook, target.fill(labels), values));
    };
  }

  /** The parameters, with the runbook's example in place of each that depends on a label. */
  private static Map<String, String> withExamples(
      Map<String, Template> parameters, RunbookInfo runbook) {
    Map<String, String> values = new TreeMap<>();
    parameters.forEach((name, template) -> values.put(name, template.text()));
    for (Parameter parameter : runbook.parameters()) {
      Template template = parameters.get(parameter.name());
      if (template != null && !template.isLiteral()) {
        values.put(parameter.name(), parameter.example());
      }
    }
    return values;
  }
}
