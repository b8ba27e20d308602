package dev.suture.runbooks.osimage;

import java.util.List;
import java.util.Optional;

/**
 * What a pool runs now.
 *
 * @param image the name of its OSImage, or empty if that cannot be told
 */
record CurrentPool(Pool pool, Selector selector, Os os, String image) {

  /** Trusts the resolver's record, then what the selector finds today, then what it asks for. */
  static CurrentPool of(Pool pool, UpgradeFacts facts) throws Refusal {
    String text = facts.selectorOf(pool);
    Optional<Selector> parsed = Selector.parse(text);
    if (parsed.isEmpty()) {
      throw new Refusal(
          "The %s annotation of %s is not a label selector: '%s'."
              .formatted(Pool.SELECTOR_ANNOTATION, pool.name(), text));
    }
    Selector selector = parsed.get();
    if (!pool.resolved().isEmpty()) {
      return new CurrentPool(
          pool, selector, Os.of(pool.resolved()), pool.resolvedImage().orElse(""));
    }
    List<Image> found =
        facts.currentRelease().map(release -> release.resolve(selector)).orElse(List.of());
    if (found.size() == 1) {
      return new CurrentPool(pool, selector, found.get(0).os(), found.get(0).name());
    }
    Os asked =
        new Os(
            selector.required(Os.NAME_LABEL).orElse(""),
            selector.required(Os.VERSION_LABEL).orElse(""),
            selector.required(Os.ARCH_LABEL).orElse(""));
    return new CurrentPool(pool, selector, asked, "");
  }

  String name() {
    return pool.name();
  }
}
