package dev.suture.runbooks.osimage;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * How far a cluster's machines are from its spec. Health alone proves nothing: it is still true
 * just after a patch.
 *
 * @param version the version that the Cluster stores
 * @param observed whether Cluster API has seen the Cluster's current spec
 * @param topologyWait why {@code TopologyReconciled} is not true, or empty
 */
public record Rollout(
    String version,
    boolean paused,
    boolean observed,
    boolean healthy,
    String topologyWait,
    List<Group> groups,
    List<Machine> machines) {

  /** The KubeadmControlPlane or MachineDeployment of a pool. */
  public record Group(
      String pool, String version, boolean observed, boolean rolling, Counts counts) {
    private boolean upgrading(String wanted) {
      return !version.equals(wanted) || rolling || counts.upToDate() < counts.present();
    }

    private boolean settled() {
      return observed
          && counts.present() == counts.desired()
          && counts.available() == counts.desired();
    }
  }

  public record Counts(long desired, long present, long upToDate, long available) {}

  public record Machine(String name, String uid, String pool, String version, String phase) {
    private boolean running() {
      return phase.equals("Running");
    }
  }

  /** What shows that an earlier change is still being rolled out, if anything does. */
  Optional<String> upgradeInProgress() {
    if (!observed) {
      return Optional.of("Cluster API has not yet seen the latest change to the Cluster");
    }
    return firstGroup(group -> group.upgrading(version))
        .map(group -> group.pool() + " is not up to date")
        .or(
            () ->
                firstMachine(machine -> !machine.version().equals(version))
                    .map(machine -> "machine " + machine.name() + " runs " + machine.version()));
  }

  /** What keeps the cluster from being whole and healthy, upgrades aside. */
  Optional<String> trouble() {
    if (groups.stream().noneMatch(group -> group.pool().equals(Pool.CONTROL_PLANE))) {
      return Optional.of("the cluster has no control plane");
    }
    Optional<String> nodes = busyMachine().or(this::unsettledGroup);
    if (nodes.isPresent()) {
      return nodes;
    }
    if (!topologyWait.isEmpty()) {
      return Optional.of("the topology is not reconciled: " + topologyWait);
    }
    return healthy ? Optional.empty() : Optional.of("the Cluster does not report itself healthy");
  }

  /**
   * What is still awaited. Empty once the rollout is complete.
   *
   * @param outgoing the UIDs of machines that must go. When only the image changes, every version
   *     is right from the start, and nothing else tells an old machine from a new one.
   */
  public Optional<String> awaited(Set<String> outgoing) {
    if (paused) {
      return Optional.of("the Cluster is paused");
    }
    return busyMachine()
        .or(this::upgradeInProgress)
        .or(
            () ->
                firstMachine(machine -> outgoing.contains(machine.uid()))
                    .map(machine -> "machine " + machine.name() + " has the old image"))
        .or(this::trouble);
  }

  /** For example {@code 2 of 5 machines done}. */
  public String progress(Set<String> outgoing) {
    long total = groups.stream().mapToLong(group -> group.counts().desired()).sum();
    long done =
        machines.stream()
            .filter(machine -> machine.running() && machine.version().equals(version))
            .filter(machine -> !outgoing.contains(machine.uid()))
            .count();
    return Math.min(done, total) + " of " + total + " machines done";
  }

  private Optional<String> busyMachine() {
    return firstMachine(machine -> !machine.running())
        .map(machine -> "machine " + machine.name() + " is " + machine.phase());
  }

  private Optional<String> unsettledGroup() {
    return firstGroup(group -> !group.settled())
        .map(
            group ->
                "%s has not settled, with %d of %d machines available"
                    .formatted(group.pool(), group.counts().available(), group.counts().desired()));
  }

  private Optional<Group> firstGroup(Predicate<Group> test) {
    return groups.stream().filter(test).findFirst();
  }

  private Optional<Machine> firstMachine(Predicate<Machine> test) {
    return machines.stream().filter(test).findFirst();
  }
}
