package dev.suture.policy;

import static java.util.stream.Collectors.joining;

import dev.suture.text.BadInputException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Settings for some runbooks on some targets.
 *
 * @param name shown in the audit trail when the rule approves a stage
 * @param runbooks names, in which {@code *} stands for any text; empty for all
 * @param targets likewise
 */
public record Rule(
    String name,
    List<String> runbooks,
    List<String> targets,
    @Nullable ApprovalSettings approval,
    @Nullable RestraintSettings restraint,
    @Nullable LimitSettings limits) {

  public Rule {
    Bounds.required("name", name);
  }

  boolean matches(String runbook, String target) {
    return covers(runbooks, runbook) && covers(targets, target);
  }

  void check(
      Collection<String> knownRunbooks, Collection<String> knownTargets, Set<String> checks) {
    runbooks.forEach(pattern -> requireMatch("runbook", pattern, knownRunbooks));
    targets.forEach(pattern -> requireMatch("target", pattern, knownTargets));
    if (limits != null) {
      for (String kind : limits.deadlines().keySet()) {
        if (!checks.contains(kind)) {
          throw BadInputException.unknown("kind of check", kind, checks);
        }
      }
    }
  }

  private static void requireMatch(String what, String pattern, Collection<String> known) {
    if (known.stream().noneMatch(name -> fits(pattern, name))) {
      throw BadInputException.unknown(what, pattern, known);
    }
  }

  private static boolean covers(List<String> patterns, String name) {
    return patterns.isEmpty() || patterns.stream().anyMatch(pattern -> fits(pattern, name));
  }

  private static boolean fits(String pattern, String name) {
    String regex =
        Arrays.stream(pattern.split("\\*", -1)).map(Pattern::quote).collect(joining(".*"));
    return name.matches(regex);
  }
}
