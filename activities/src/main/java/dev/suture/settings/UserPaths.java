package dev.suture.settings;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;

/** Paths as people write them in a config file. */
public final class UserPaths {
  private UserPaths() {}

  /** Expands a leading {@code ~/}, and starts a relative path from the folder. */
  public static Path resolve(Path folder, String path) {
    if (path.equals("~") || path.startsWith("~/")) {
      return Path.of(home().toString(), path.substring(1));
    }
    return folder.resolve(path).normalize();
  }

  /** {@code HOME} comes first, as it does for kubectl. */
  public static Path home() {
    return Path.of(requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
  }
}
