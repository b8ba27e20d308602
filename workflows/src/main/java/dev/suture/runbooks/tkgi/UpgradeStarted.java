package dev.suture.runbooks.tkgi;

import dev.suture.plan.CheckSpec;
import dev.suture.plan.Command;
import java.time.Duration;
import java.util.List;

/** Waits for a person to start the upgrade. One that is already under way, or over, counts. */
public record UpgradeStarted(
    String cluster, String uuid, List<ConfigRef> configs, FailedUpgrade baseline)
    implements CheckSpec {

  @Override
  public String summary() {
    return "You run: " + UpgradeCluster.command(cluster).toShell();
  }

  @Override
  public Duration deadline() {
    return Duration.ofHours(24);
  }

  @Override
  public boolean manual() {
    return true;
  }

  @Override
  public List<Command> commands() {
    return List.of(UpgradeCluster.command(cluster));
  }
}
