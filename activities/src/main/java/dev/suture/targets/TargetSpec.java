package dev.suture.targets;

import dev.suture.settings.UserPaths;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A target as the config describes it.
 *
 * @param settings an instance of the kind's settings type
 * @param folder what relative paths start from
 */
public record TargetSpec(
    String name, String kind, @Nullable String site, Object settings, Path folder) {
  public <S> S settings(Class<S> type) {
    return type.cast(settings);
  }

  public Path resolve(String path) {
    return UserPaths.resolve(folder, path);
  }
}
