package dev.suture.files;

import com.google.auto.service.AutoService;
import dev.suture.targets.Target;
import dev.suture.targets.TargetKind;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;

/** Opens host targets. */
@AutoService(TargetKind.class)
public final class HostKind implements TargetKind {
  public static final String KEY = "host";

  @Override
  public String key() {
    return KEY;
  }

  @Override
  public Class<?> settingsType() {
    return HostSettings.class;
  }

  @Override
  public Target open(TargetSpec spec, Targets peers) {
    return new HostTarget(spec.name(), spec.resolve(spec.settings(HostSettings.class).folder()));
  }
}
