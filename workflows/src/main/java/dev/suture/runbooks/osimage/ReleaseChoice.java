package dev.suture.runbooks.osimage;

import dev.suture.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Picks the release that a version stands for, within what Cluster API allows. */
record ReleaseChoice(ReleaseVersion current, ReleaseVersion wanted, List<Release> releases) {

  /** The releases that the version stands for, best first. A full version stands for one. */
  List<Release> matches() {
    List<Release> matches =
        releases.stream()
            .filter(release -> release.version().startsWith(wanted))
            .sorted(bestFirst())
            .toList();
    List<Release> exact =
        matches.stream().filter(release -> wanted.startsWith(release.version())).toList();
    return exact.isEmpty() ? matches : exact;
  }

  /** The best release that has images for the cluster, or else the best that could have. */
  Release choose(Predicate<Release> hasImages) throws Refusal {
    List<Release> matches = matches();
    if (matches.isEmpty()) {
      throw new Refusal("No release matches %s. %s".formatted(wanted, alternatives()));
    }
    List<Release> allowed = matches.stream().filter(this::allowed).toList();
    if (allowed.isEmpty()) {
      throw notAllowed(matches.get(0));
    }
    boolean fips = allowed.get(0).version().fips();
    return allowed.stream()
        .filter(release -> release.version().fips() == fips)
        .filter(hasImages)
        .findFirst()
        .orElse(allowed.get(0));
  }

  /** A FIPS cluster stays one, and a plain one stays plain, wherever there is the choice. */
  private Comparator<Release> bestFirst() {
    Comparator<Release> otherBuildLast =
        Comparator.comparing(release -> release.version().fips() != current.fips());
    return otherBuildLast.thenComparing((a, b) -> b.version().compareAge(a.version()));
  }

  private boolean allowed(Release release) {
    return release.excluded().isEmpty()
        && release.version().compareAge(current) >= 0
        && release.version().withinOneMinorOf(current);
  }

  private Refusal notAllowed(Release release) {
    if (release.version().compareAge(current) < 0) {
      return new Refusal(
          "Going from %s to %s would be a downgrade.".formatted(current, release.version()));
    }
    if (!release.version().withinOneMinorOf(current)) {
      return new Refusal(
          "Going from %s to %s would skip a minor version. Upgrade to %s first."
              .formatted(current, release.version(), current.nextMinor()));
    }
    return new Refusal(
        "Release %s is %s. %s".formatted(release.name(), release.excluded(), alternatives()));
  }

  private String alternatives() {
    List<String> names =
        releases.stream()
            .filter(release -> allowed(release) && release.version().compareAge(current) > 0)
            .sorted(bestFirst())
            .map(Release::name)
            .toList();
    return names.isEmpty()
        ? "The Supervisor offers no upgrade for this cluster."
        : "This cluster can go to " + Text.some(names) + ".";
  }
}
