package dev.suture.intake;

import static java.util.Objects.requireNonNullElse;

import dev.suture.text.BadInputException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code routes} in the config. In the target and in a parameter, {@code ${NAME}}
 * stands for the alert's label of that name.
 *
 * @param matchers in Alertmanager's syntax; an alert must satisfy them all
 * @param ignore start nothing for these alerts, which also turns a default route off
 */
public record Route(
    List<String> matchers,
    @Nullable String runbook,
    @Nullable String target,
    Map<String, String> parameters,
    boolean ignore) {
  public Route {
    matchers = requireNonNullElse(matchers, List.of());
    parameters = requireNonNullElse(parameters, Map.of());
    if (matchers.isEmpty()) {
      throw new BadInputException(
          "a route needs matchers, such as ['alertname=\"KubeJobFailed\"']");
    }
    // Parsed here as well, so that the error can name its line in the config.
    matchers.forEach(matcher -> MatcherParser.parse(requireNonNullElse(matcher, "")));
    if (ignore && (runbook != null || target != null || !parameters.isEmpty())) {
      throw new BadInputException("a route with 'ignore' takes no runbook, target or parameters");
    }
    if (!ignore && (runbook == null || target == null)) {
      throw new BadInputException("a route needs a runbook and a target, or 'ignore: true'");
    }
    parameters.forEach(Route::requireValue);
  }

  private static void requireValue(String parameter, @Nullable String value) {
    if (value == null) {
      throw new BadInputException("the route's parameter '" + parameter + "' has no value");
    }
  }
}
