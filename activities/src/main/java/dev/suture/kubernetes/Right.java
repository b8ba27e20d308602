package dev.suture.kubernetes;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One RBAC permission.
 *
 * @param resource its plural may carry a subresource, as in {@code pods/log}
 * @param namespace null for all namespaces
 * @param name null for all objects
 */
public record Right(
    String verb, Resource resource, @Nullable String namespace, @Nullable String name) {
  public static List<Right> of(Resource resource, @Nullable String namespace, String... verbs) {
    return Arrays.stream(verbs).map(verb -> new Right(verb, resource, namespace, null)).toList();
  }

  public static List<Right> onObject(
      Resource resource, String namespace, String name, String... verbs) {
    return Arrays.stream(verbs).map(verb -> new Right(verb, resource, namespace, name)).toList();
  }

  public String describe() {
    return verb
        + " "
        + resource.qualifiedName()
        + (namespace == null ? "" : " in namespace " + namespace);
  }
}
