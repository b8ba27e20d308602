package dev.suture.runbooks.osimage;

import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Picks one image of a release for each pool, and refuses rather than guess. */
final class ImageChoice {
  private final Release release;

  ImageChoice(Release release) {
    this.release = release;
  }

  /**
   * The OS that the user asked for applies to the pools that already run an OS of that name. Only
   * when none does is it a request to change OS, and even then never between Linux and Windows.
   */
  static Optional<Os> askedOf(CurrentPool pool, List<CurrentPool> pools, Optional<Os> asked) {
    return asked.filter(os -> applies(os, pool, pools));
  }

  private static boolean applies(Os asked, CurrentPool pool, List<CurrentPool> pools) {
    if (pools.stream().anyMatch(other -> other.os().name().equals(asked.name()))) {
      return pool.os().name().equals(asked.name());
    }
    return !pool.os().name().isEmpty() && pool.os().windows() == asked.windows();
  }

  List<Move> moves(List<CurrentPool> pools, Optional<Os> asked) throws Refusal {
    List<Move> moves = new ArrayList<>();
    for (CurrentPool pool : pools) {
      Image image = choose(pool, askedOf(pool, pools, asked));
      moves.add(new Move(pool, image, selectorFor(pool, image)));
    }
    return moves;
  }

  /** Whether every pool has an image to go to, be it one or several. */
  boolean covers(List<CurrentPool> pools, Optional<Os> asked) {
    return pools.stream().noneMatch(pool -> fitting(pool, askedOf(pool, pools, asked)).isEmpty());
  }

  private Image choose(CurrentPool pool, Optional<Os> asked) throws Refusal {
    Os wanted = wanted(pool, asked);
    if (wanted.name().isEmpty()) {
      throw new Refusal(
          "Nothing says which OS %s runs. Add os-name to its %s annotation."
              .formatted(pool.name(), Pool.SELECTOR_ANNOTATION));
    }
    List<Image> images = fitting(pool, asked);
    if (images.isEmpty()) {
      throw nothingFits(pool, wanted);
    }
    images = prefer(images, image -> image.name().equals(pool.image()));
    images = prefer(images, image -> image.os().version().equals(pool.os().version()));
    images = prefer(images, Image::readyAndCached);
    if (images.stream().map(image -> image.os().version()).distinct().count() > 1) {
      throw new Refusal(
          "Several images of %s fit %s: %s. Choose one with the os parameter, such as os=%s."
              .formatted(release.name(), pool.name(), describe(images), images.get(0).os().text()));
    }
    return images.get(0);
  }

  private List<Image> fitting(CurrentPool pool, Optional<Os> asked) {
    Os wanted = wanted(pool, asked);
    return release.resolve(otherTerms(pool)).stream()
        .filter(image -> image.usable() || image.name().equals(pool.image()))
        .filter(image -> image.os().name().equals(wanted.name()))
        .filter(image -> openOrEqual(wanted.version(), image.os().version()))
        .filter(image -> openOrEqual(pool.os().arch(), image.os().arch()))
        .toList();
  }

  private Selector selectorFor(CurrentPool pool, Image image) throws Refusal {
    Os os = image.os();
    Selector selector =
        pool.selector().with(Os.NAME_LABEL, os.name()).with(Os.VERSION_LABEL, os.version());
    if (release.resolve(selector).size() > 1 && !pool.os().arch().isEmpty()) {
      selector = selector.with(Os.ARCH_LABEL, os.arch());
    }
    List<Image> found = release.resolve(selector);
    if (found.size() > 1) {
      throw new Refusal(
          "Several images of %s have the same OS: %s. Add a term that tells them apart to the %s annotation of %s."
              .formatted(release.name(), describe(found), Pool.SELECTOR_ANNOTATION, pool.name()));
    }
    return selector;
  }

  private Refusal nothingFits(CurrentPool pool, Os wanted) {
    String others = otherTerms(pool).text();
    String needs = wanted.text() + (others.isEmpty() ? "" : " with " + others);
    String offered =
        release.images().isEmpty()
            ? "None of its OSImages exists yet."
            : "It has " + describe(release.images()) + ".";
    return new Refusal(
        "Release %s has no usable image for %s, which needs %s. %s"
            .formatted(release.name(), pool.name(), needs, offered));
  }

  private static Os wanted(CurrentPool pool, Optional<Os> asked) {
    return asked.orElse(new Os(pool.os().name(), "", ""));
  }

  private static Selector otherTerms(CurrentPool pool) {
    return pool.selector().without(Os.NAME_LABEL).without(Os.VERSION_LABEL);
  }

  private static boolean openOrEqual(String wanted, String actual) {
    return wanted.isEmpty() || wanted.equals(actual);
  }

  private static List<Image> prefer(List<Image> images, Predicate<Image> better) {
    List<Image> preferred = images.stream().filter(better).toList();
    return preferred.isEmpty() ? images : preferred;
  }

  private static String describe(List<Image> images) {
    return Text.some(images.stream().map(Image::describe).toList());
  }
}
