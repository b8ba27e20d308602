package dev.suture.runbooks.osimage;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A release's version, or the start of one. {@code v1.33.6+vmware.1} and {@code 1.33.6---vmware.1}
 * are the same. Unlike in semantic versioning, what follows the plus sign counts in the order.
 */
public final class ReleaseVersion {
  static final String PATTERN =
      "v?\\d{1,4}\\.\\d{1,4}(\\.\\d{1,4}((\\+|---)[a-z0-9]{1,30}([-.][a-z0-9]{1,30}){0,10})?)?";

  private final String text;
  private final List<String> parts;

  private ReleaseVersion(String bare) {
    text = "v" + bare;
    parts = List.of(bare.split("[-.+]", -1));
  }

  public static Optional<ReleaseVersion> parse(String text) {
    if (!text.matches(PATTERN)) {
      return Optional.empty();
    }
    return Optional.of(new ReleaseVersion(text.replaceFirst("^v", "").replace("---", "+")));
  }

  /** Compares whole parts, so v1.33.60 does not start with v1.33.6. */
  boolean startsWith(ReleaseVersion prefix) {
    int length = prefix.parts.size();
    return length <= parts.size() && parts.subList(0, length).equals(prefix.parts);
  }

  /** Whether this is the other's minor version or the one after it. */
  boolean withinOneMinorOf(ReleaseVersion earlier) {
    return number(0) == earlier.number(0) && number(1) - earlier.number(1) <= 1;
  }

  String nextMinor() {
    return "v" + number(0) + "." + (number(1) + 1);
  }

  boolean fips() {
    return parts.contains("fips");
  }

  /** The labels that the resolver gives an image of this version: v1, v1.33, v1.33.6 and so on. */
  public List<String> prefixLabels() {
    List<String> labels = new ArrayList<>();
    for (int end = 1; end <= text.length(); end++) {
      if (end == text.length() || !Character.isLetterOrDigit(text.charAt(end))) {
        labels.add(text.substring(0, end).replace("+", "---"));
      }
    }
    return labels;
  }

  private int number(int index) {
    return Integer.parseInt(parts.get(index));
  }

  /** Orders by age. The FIPS build and the plain build of a release are equally old. */
  int compareAge(ReleaseVersion other) {
    return compare(withoutFips(), other.withoutFips());
  }

  private List<String> withoutFips() {
    return parts.stream().filter(part -> !part.equals("fips")).toList();
  }

  private static int compare(List<String> left, List<String> right) {
    for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
      int order = compareParts(left.get(i), right.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(left.size(), right.size());
  }

  private static int compareParts(String left, String right) {
    boolean leftIsNumber = left.matches("\\d+");
    boolean rightIsNumber = right.matches("\\d+");
    if (leftIsNumber && rightIsNumber) {
      return new BigInteger(left).compareTo(new BigInteger(right));
    }
    if (leftIsNumber || rightIsNumber) {
      return leftIsNumber ? -1 : 1;
    }
    return left.compareTo(right);
  }

  @Override
  public String toString() {
    return text;
  }
}
