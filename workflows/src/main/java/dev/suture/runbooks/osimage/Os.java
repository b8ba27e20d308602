package dev.suture.runbooks.osimage;

import java.util.Map;

/** An operating system. A part that is not known, or was left open, is empty. */
public record Os(String name, String version, String arch) {
  public static final String NAME_LABEL = "os-name";
  public static final String VERSION_LABEL = "os-version";
  public static final String ARCH_LABEL = "os-arch";

  static final String PATTERN = "[a-z][-a-z0-9]{0,30}(:[a-z0-9]([-a-z0-9.]{0,30}[a-z0-9])?)?";

  /** Reads {@code ubuntu:24.04} or {@code ubuntu}. */
  static Os parse(String text) {
    String[] parts = text.split(":", 2);
    return new Os(parts[0], parts.length == 2 ? parts[1] : "", "");
  }

  static Os of(Map<String, String> labels) {
    return new Os(
        labels.getOrDefault(NAME_LABEL, ""),
        labels.getOrDefault(VERSION_LABEL, ""),
        labels.getOrDefault(ARCH_LABEL, ""));
  }

  boolean windows() {
    return name.startsWith("windows");
  }

  /** As the {@code os} parameter spells it. */
  String text() {
    return version.isEmpty() ? name : name + ":" + version;
  }
}
