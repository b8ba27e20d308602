package dev.suture.lab.clusterapi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Pattern;

/** Reads the numbers out of versions such as {@code v1.33.6+vmware.1-fips-vkr.2}. */
final class Versions {
  static final Comparator<String> ORDER = (a, b) -> Arrays.compare(numbers(a), numbers(b));

  private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");

  private Versions() {}

  /** Major, minor and patch, of which Cluster API's rules speak. */
  static int[] core(String version) {
    return Arrays.copyOf(numbers(version), 3);
  }

  /** The spelling that names and labels use. */
  static String asName(String version) {
    return version.replace("+", "---");
  }

  /** An empty label for each of v1, v1.33, v1.33.6 and so on. */
  static ObjectNode prefixLabels(String version) {
    ObjectNode labels = Json.object().put(asName(version), "");
    Pattern.compile("[-+.]")
        .matcher(version)
        .results()
        .forEach(separator -> labels.put(asName(version.substring(0, separator.start())), ""));
    return labels;
  }

  private static int[] numbers(String version) {
    return NUMBER.matcher(version).results().mapToInt(n -> Integer.parseInt(n.group())).toArray();
  }
}
