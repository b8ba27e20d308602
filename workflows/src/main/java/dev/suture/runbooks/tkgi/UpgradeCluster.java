package dev.suture.runbooks.tkgi;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.util.List;

/**
 * Asks TKGI to upgrade a cluster, which is what deploys the script.
 *
 * @param configs the runtime configs that hold the fix
 */
public record UpgradeCluster(
    String cluster,
    String uuid,
    String fromVersion,
    String toVersion,
    List<ConfigRef> configs,
    FailedUpgrade baseline)
    implements ChangeSpec {

  static Command command(String cluster) {
    return Command.of("tkgi", "upgrade-cluster", cluster);
  }

  static String summary(String cluster, String fromVersion, String toVersion) {
    return fromVersion.equals(toVersion)
        ? "Upgrade cluster %s again, from TKGI %s to the same version".formatted(cluster, toVersion)
        : "Upgrade cluster %s from TKGI %s to %s".formatted(cluster, fromVersion, toVersion);
  }

  @Override
  public String summary() {
    return summary(cluster, fromVersion, toVersion);
  }

  @Override
  public Reversibility reversibility() {
    return Reversibility.IRREVERSIBLE;
  }

  @Override
  public String object() {
    return "TKGI cluster " + cluster;
  }

  @Override
  public List<Edit> edits() {
    return List.of(new Edit("TKGI version", fromVersion, toVersion));
  }

  @Override
  public List<Command> commands() {
    return List.of(command(cluster));
  }

  @Override
  public String stays() {
    return "An upgrade drains and restarts the workers, and cannot be taken back.";
  }
}
