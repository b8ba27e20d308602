package dev.suture.tkgi;

import com.google.auto.service.AutoService;
import dev.suture.runbooks.tkgi.TkgiAwsHostname;
import dev.suture.targets.Target;
import dev.suture.targets.TargetKind;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;

/** Opens TKGI targets. */
@AutoService(TargetKind.class)
public final class TkgiKind implements TargetKind {
  @Override
  public String key() {
    return TkgiAwsHostname.INFO.targetKind();
  }

  @Override
  public Class<?> settingsType() {
    return TkgiSettings.class;
  }

  @Override
  public Target open(TargetSpec spec, Targets peers) {
    return new TkgiTarget(spec, peers, System.getenv());
  }
}
