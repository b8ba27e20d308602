package dev.suture.runbooks.osimage;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An OSImage.
 *
 * @param labels as the resolver sees them, with those that it derives from the spec
 * @param excluded why the resolver passes it over, or empty
 * @param item null if no content library item could be found for it
 */
public record Image(
    String name, Map<String, String> labels, String excluded, @Nullable LibraryItem item) {

  /** The article's {@code True true} is these two states. */
  public record LibraryItem(String name, boolean ready, boolean cached) {}

  Os os() {
    return Os.of(labels);
  }

  /** Whether the resolver considers it, which it does whatever the library says. */
  boolean resolvable() {
    return excluded.isEmpty();
  }

  /** No machine can be made from an item that is not ready. */
  boolean usable() {
    return resolvable() && (item == null || item.ready());
  }

  boolean readyAndCached() {
    return item != null && item.ready() && item.cached();
  }

  String state() {
    String library =
        item == null
            ? "no library item found"
            : "Ready %s, Cached %s".formatted(item.ready() ? "True" : "False", item.cached());
    return resolvable() ? library : excluded + ", " + library;
  }

  String describe() {
    return "%s (%s, %s)".formatted(os().text(), name, state());
  }
}
