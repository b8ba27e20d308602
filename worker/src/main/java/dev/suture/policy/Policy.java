package dev.suture.policy;

import dev.suture.catalog.Catalog;
import dev.suture.text.BadInputException;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The config's {@code policy} section: defaults, and rules that override them key by key, in order.
 */
public record Policy(
    @Nullable ApprovalSettings approval,
    @Nullable RestraintSettings restraint,
    @Nullable LimitSettings limits,
    List<Rule> rules) {

  public static final Policy DEFAULT = new Policy(null, null, null, List.of());

  /** What holds for one runbook on one target. */
  public Terms terms(String runbook, String target) {
    Terms terms = Terms.DEFAULT.with(defaults());
    for (Rule rule : rules) {
      if (rule.matches(runbook, target)) {
        terms = terms.with(rule);
      }
    }
    return terms;
  }

  /**
   * Throws {@link BadInputException} for a name that matches nothing, since a misspelt rule would
   * silently leave its targets unguarded.
   */
  public void check(Catalog catalog, Collection<String> targets) {
    List<String> runbooks = catalog.modules().stream().map(module -> module.info().name()).toList();
    defaults().check(runbooks, targets, catalog.checkKinds());
    for (Rule rule : rules) {
      try {
        rule.check(runbooks, targets, catalog.checkKinds());
      } catch (BadInputException e) {
        throw new BadInputException("rule '" + rule.name() + "': " + e.getMessage());
      }
    }
  }

  private Rule defaults() {
    return new Rule("default", List.of(), List.of(), approval, restraint, limits);
  }
}
