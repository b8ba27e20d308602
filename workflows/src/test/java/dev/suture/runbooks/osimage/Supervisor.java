package dev.suture.runbooks.osimage;

import dev.suture.plan.Diagnosis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Facts for tests: a settled cluster on v1.32.10, with one machine in each pool. */
final class Supervisor {
  static final String OLD = "v1.32.10---vmware.1-fips-vkr.2";
  static final String NEW = "v1.33.6---vmware.1-fips-vkr.2";

  private static final String STORED = "v1.32.10+vmware.1-fips";

  private final List<Pool> pools = new ArrayList<>();
  private final List<Release> releases = new ArrayList<>();
  Map<String, String> classSelectors = Map.of();
  String managedBy = "";
  String machineVersion = STORED;
  String machinePhase = "Running";
  boolean paused;
  boolean optedOut;

  /** An image that is ready and cached. */
  static Image image(String name, String os) {
    return image(name, os, true, true);
  }

  static Image image(String name, String os, boolean ready, boolean cached) {
    return new Image(name, labels(os), "", new Image.LibraryItem("clitem-" + name, ready, cached));
  }

  /** From {@code ubuntu:22.04}, or {@code ubuntu:22.04:arm64}. */
  static Map<String, String> labels(String os) {
    String[] parts = (os + ":amd64").split(":", -1);
    return Map.of(
        "os-name", parts[0], "os-version", parts[1], "os-arch", parts[2], "image-type", "cvmi");
  }

  Supervisor release(String name, Image... images) {
    return excludedRelease(name, "", images);
  }

  Supervisor excludedRelease(String name, String why, Image... images) {
    String kubernetes = name.replace("---", "+").replaceFirst("-vkr.*", "");
    ReleaseVersion version = ReleaseVersion.parse(name).orElseThrow();
    releases.add(new Release(name, version, kubernetes, why, List.of(images)));
    return this;
  }

  /**
   * The first pool is the control plane, and the others are {@code pool-1} and so on.
   *
   * @param os what the resolver recorded, with the image {@code old-OS}; null for no record
   */
  Supervisor pool(String selector, String os) {
    Map<String, String> resolved = new HashMap<>();
    if (os != null) {
      resolved.putAll(labels(os));
      resolved.put("run.tanzu.vmware.com/os-image", "old-" + os);
    }
    String name = pools.isEmpty() ? Pool.CONTROL_PLANE : "pool-" + pools.size();
    pools.add(
        new Pool(name, new Pool.Place("/" + pools.size(), true, true, true), selector, resolved));
    return this;
  }

  Diagnosis ask(String version) {
    return ask(version, null);
  }

  Diagnosis ask(String version, String os) {
    Map<String, String> given =
        new HashMap<>(Map.of("namespace", "team-a", "cluster", "shop", "version", version));
    if (os != null) {
      given.put("os", os);
    }
    ClusterRef cluster = new ClusterRef("team-a", "shop", "uid");
    UpgradeFacts facts =
        new UpgradeFacts(
            cluster,
            1,
            false,
            optedOut,
            managedBy,
            OLD,
            pools,
            classSelectors,
            rollout(),
            releases);
    return new OsImageUpgrade().diagnose(facts, OsImageUpgrade.INFO.validate(given));
  }

  private Rollout rollout() {
    List<Rollout.Group> groups = new ArrayList<>();
    List<Rollout.Machine> machines = new ArrayList<>();
    for (Pool pool : pools) {
      String name = pool.name();
      groups.add(new Rollout.Group(name, STORED, true, false, new Rollout.Counts(1, 1, 1, 1)));
      machines.add(new Rollout.Machine("m", "uid of " + name, name, machineVersion, machinePhase));
    }
    return new Rollout(STORED, paused, true, true, "", groups, machines);
  }
}
