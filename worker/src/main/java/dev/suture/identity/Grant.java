package dev.suture.identity;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A role that a user holds.
 *
 * @param targets where it holds; null for every target
 */
public record Grant(Role role, @Nullable Set<String> targets) {
  public static Grant everywhere(Role role) {
    return new Grant(role, null);
  }
}
