package dev.suture.cli;

import dev.suture.settings.UserPaths;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where the config is, and what lies beside it. */
public final class ConfigPath {
  /** The first user's token, which {@code init} writes. */
  public static final String TOKEN_FILE = "suture.token";

  private ConfigPath() {}

  /** The given path, or {@code SUTURE_CONFIG}, or {@code suture.yaml} in this folder. */
  public static Path find(Terminal terminal, @Nullable String given) {
    String path = given == null ? terminal.variable("SUTURE_CONFIG").orElse("suture.yaml") : given;
    return UserPaths.resolve(terminal.folder(), path);
  }
}
