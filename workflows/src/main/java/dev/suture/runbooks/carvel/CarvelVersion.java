package dev.suture.runbooks.carvel;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A package version, in Carvel's order: semantic versioning, with build metadata breaking ties.
 * Metadata is split on dots only, so {@code vmware.1-tkg.2} is {@code vmware}, {@code 1-tkg},
 * {@code 2}.
 */
public record CarvelVersion(List<String> release, List<String> preRelease, List<String> build)
    implements Comparable<CarvelVersion> {

  private static final Pattern FORM =
      Pattern.compile("v?(\\d+\\.\\d+\\.\\d+)(?:-([0-9A-Za-z.-]+))?(?:\\+([0-9A-Za-z.-]+))?");

  public static Optional<CarvelVersion> parse(String text) {
    Matcher matcher = FORM.matcher(text);
    if (!matcher.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new CarvelVersion(
            parts(matcher.group(1)), parts(matcher.group(2)), parts(matcher.group(3))));
  }

  private static List<String> parts(@Nullable String dotted) {
    return dotted == null ? List.of() : List.of(dotted.split("\\.", -1));
  }

  @Override
  public int compareTo(CarvelVersion other) {
    return Comparator.comparing(CarvelVersion::release, CarvelVersion::compareParts)
        .thenComparing(version -> version.preRelease().isEmpty())
        .thenComparing(CarvelVersion::preRelease, CarvelVersion::compareParts)
        .thenComparing(CarvelVersion::build, CarvelVersion::compareParts)
        .compare(this, other);
  }

  private static int compareParts(List<String> left, List<String> right) {
    return Arrays.compare(
        left.toArray(String[]::new), right.toArray(String[]::new), CarvelVersion::comparePart);
  }

  /** Numbers compare as numbers, and are below any text. */
  private static int comparePart(String left, String right) {
    boolean leftNumeric = left.matches("\\d+");
    boolean rightNumeric = right.matches("\\d+");
    if (leftNumeric && rightNumeric) {
      return new BigInteger(left).compareTo(new BigInteger(right));
    }
    return leftNumeric == rightNumeric
        ? left.compareTo(right)
        : Boolean.compare(rightNumeric, leftNumeric);
  }
}
