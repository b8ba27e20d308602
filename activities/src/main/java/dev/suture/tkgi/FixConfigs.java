package dev.suture.tkgi;

import dev.suture.bosh.Director;
import dev.suture.bosh.RuntimeConfig;
import dev.suture.runbooks.tkgi.ConfigRef;
import java.util.List;
import java.util.Optional;

/** The runtime configs that hold the fix, as the Director has them now. */
record FixConfigs(List<ConfigRef> planned, List<RuntimeConfig> current) {
  static FixConfigs read(List<ConfigRef> planned, Director director) {
    List<RuntimeConfig> current =
        planned.stream().flatMap(ref -> director.configs().current(ref.name()).stream()).toList();
    return new FixConfigs(planned, current);
  }

  /** Says which one a deploy started now would not get as it was approved. */
  Optional<String> drift() {
    return planned.stream()
        .filter(ref -> current.stream().noneMatch(config -> is(config, ref)))
        .findFirst()
        .map(ref -> "Runtime config '" + ref.name() + "', with the fix, is gone or has changed.");
  }

  private static boolean is(RuntimeConfig config, ConfigRef ref) {
    return config.name().equals(ref.name()) && (ref.id() == null || ref.id().equals(config.id()));
  }
}
