package dev.suture.config;

import dev.suture.identity.Account;
import dev.suture.identity.Grant;
import dev.suture.identity.Role;
import dev.suture.identity.User;
import dev.suture.settings.SecretRef;
import dev.suture.text.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads {@code users}. A role is a name, or {@code {role: NAME, targets: [...]}}. */
final class UsersSection {
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._@+-]{0,127}");

  private UsersSection() {}

  static List<Account> read(Node section, List<String> targets, Path folder) {
    return section.entries().entrySet().stream()
        .map(entry -> account(entry.getKey(), entry.getValue(), targets, folder))
        .toList();
  }

  private static Account account(String name, Node node, List<String> targets, Path folder) {
    if (!NAME.matcher(name).matches()) {
      throw node.error("a user's name has only letters, digits and . _ @ + -");
    }
    node.allowOnly(List.of("roles", "groups", "token"));
    List<Grant> grants =
        node.get("roles").items().stream().map(role -> grant(role, targets)).toList();
    if (grants.isEmpty()) {
      throw node.error("a user needs roles, such as 'roles: [viewer]'");
    }
    User user = new User(name, node.get("groups").listOf(String.class), grants);
    return new Account(user, node.get("token").optional(SecretRef.class).orElse(null), folder);
  }

  private static Grant grant(Node node, List<String> known) {
    if (!node.json().isObject()) {
      return Grant.everywhere(node.as(Role.class));
    }
    node.allowOnly(List.of("role", "targets"));
    Role role = node.get("role").as(Role.class);
    if (!node.json().has("targets")) {
      return Grant.everywhere(role);
    }
    Node limit = node.get("targets");
    List<String> targets = limit.listOf(String.class);
    if (targets.isEmpty()) {
      throw limit.error("name at least one target, or leave the key out to mean all of them");
    }
    for (String target : targets) {
      if (!known.contains(target)) {
        throw limit.error(BadInputException.unknown("target", target, known).getMessage());
      }
    }
    return new Grant(role, Set.copyOf(targets));
  }
}
