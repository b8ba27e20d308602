package dev.suture.identity;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A named person or system. */
public record User(String name, List<String> groups, List<Grant> grants) {
  public boolean can(Role role, String target) {
    return limit(role).map(targets -> targets.contains(target)).orElse(true);
  }

  public boolean canSomewhere(Role role) {
    return grants.stream().anyMatch(grant -> grant.role().includes(role));
  }

  public boolean canEverywhere(Role role) {
    return limit(role).isEmpty();
  }

  /** The targets on which the user has the role, or empty if that is every target. */
  public Optional<Set<String>> limit(Role role) {
    Set<String> allowed = new TreeSet<>();
    for (Grant grant : grants) {
      if (!grant.role().includes(role)) {
        continue;
      }
      if (grant.targets() == null) {
        return Optional.empty();
      }
      allowed.addAll(grant.targets());
    }
    return Optional.of(allowed);
  }
}
