package dev.suture.runbooks.osimage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.suture.plan.Evidence;
import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The evidence and the warnings that an approver reads. */
final class UpgradeNotes {
  private static final int MOST_RELEASES = 3;

  private UpgradeNotes() {}

  static Evidence cluster(UpgradeFacts facts) {
    String version = facts.release().isEmpty() ? facts.rollout().version() : facts.release();
    return new Evidence(
        "Starting point",
        "%s at %s, with %d machines"
            .formatted(facts.cluster().path(), version, facts.rollout().machines().size()));
  }

  /** Each image of the best matches, with its library item's state. */
  static List<Evidence> offers(List<Release> matches) {
    List<Evidence> evidence = new ArrayList<>();
    for (Release release : matches.stream().limit(MOST_RELEASES).toList()) {
      String state = release.excluded().isEmpty() ? "usable" : release.excluded();
      evidence.add(new Evidence("Release", release.name() + " is " + state));
      for (Image image : release.images()) {
        String item = image.item() == null ? "" : " in " + image.item().name();
        evidence.add(
            new Evidence("Image " + image.os().text(), image.name() + ": " + image.state() + item));
      }
    }
    return evidence;
  }

  static List<Evidence> choices(List<Move> moves) {
    List<Evidence> evidence = new ArrayList<>();
    poolsBy(moves, move -> move.image().os().text() + " (" + move.image().name() + ")")
        .forEach(
            (image, pools) ->
                evidence.add(new Evidence("Chosen", image + " for " + Text.some(pools))));
    return evidence;
  }

  static List<String> warnings(
      UpgradeFacts facts, ReleaseVersion current, Release release, List<Move> moves) {
    List<String> warnings = new ArrayList<>();
    warnings.add(
        "This cannot be undone. Cluster API replaces the machines and allows no downgrade, and cancelling the run does not stop it.");
    List<Move> changing = moves.stream().filter(Move::changesImage).toList();
    poolsBy(changing.stream().filter(UpgradeNotes::changesOs).toList(), UpgradeNotes::osChange)
        .forEach(
            (change, pools) ->
                warnings.add("The OS changes %s on %s.".formatted(change, Text.some(pools))));
    changing.stream()
        .map(Move::image)
        .distinct()
        .filter(image -> !image.readyAndCached())
        .forEach(image -> warnings.add(notCached(image, release)));
    if (release.version().fips() != current.fips()) {
      String build = release.version().fips() ? "a FIPS build" : "a build without FIPS";
      warnings.add("The cluster changes to " + build + ".");
    }
    facts
        .rollout()
        .trouble()
        .ifPresent(trouble -> warnings.add("The rollout may stall, because " + trouble + "."));
    return warnings;
  }

  private static boolean changesOs(Move move) {
    return !move.from().os().text().equals(move.image().os().text());
  }

  private static String osChange(Move move) {
    return "from " + move.from().os().text() + " to " + move.image().os().text();
  }

  private static String notCached(Image image, Release release) {
    String advice =
        release.images().stream()
            .filter(other -> other.resolvable() && other.readyAndCached())
            .filter(other -> other.os().name().equals(image.os().name()))
            .findFirst()
            .map(other -> " To take one that is, give os=" + other.os().text() + ".")
            .orElse("");
    return "Image %s is not known to be both ready and cached, so new machines may have to wait for it.%s"
        .formatted(image.describe(), advice);
  }

  private static Map<String, List<String>> poolsBy(List<Move> moves, Function<Move, String> key) {
    return moves.stream()
        .collect(
            groupingBy(key, LinkedHashMap::new, mapping(move -> move.from().name(), toList())));
  }
}
