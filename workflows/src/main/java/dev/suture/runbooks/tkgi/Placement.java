package dev.suture.runbooks.tkgi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.suture.runbooks.tkgi.Deployment.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Whether the script fits beside what the deployment already gets from its addons. */
sealed interface Placement {
  /** A deploy with the script would fail, or the script would take the place of another. */
  record Conflict(String reason) implements Placement {}

  /**
   * The script can be added, or is there already.
   *
   * @param bareGroups the Linux worker groups that still lack the fix
   * @param fixes the addons that already bring it to the other groups
   * @param pinnedBy what decided the version of os-conf, if anything did
   */
  record Fits(
      List<String> bareGroups, List<Addon> fixes, String osConfVersion, @Nullable String pinnedBy)
      implements Placement {}

  static Placement of(TkgiFacts.Bosh bosh, String ownConfig) {
    Deployment deployment = bosh.deployment();
    if (deployment.linuxWorkers().isEmpty()) {
      return new Conflict(deployment.name() + " has no group of Linux workers to patch.");
    }
    List<String> bareGroups = new ArrayList<>();
    List<Addon> fixes = new ArrayList<>();
    for (Group group : deployment.linuxWorkers()) {
      List<Addon> scripts =
          bosh.addons().stream()
              .filter(addon -> addon.runsPreStartScript() && addon.reaches(deployment, group))
              .toList();
      Optional<Conflict> clash = clash(group, scripts);
      if (clash.isPresent()) {
        return clash.get();
      }
      if (scripts.isEmpty()) {
        bareGroups.add(group.name());
      } else if (!fixes.contains(scripts.get(0))) {
        fixes.add(scripts.get(0));
      }
    }
    boolean nameTaken = bosh.configs().stream().anyMatch(config -> config.name().equals(ownConfig));
    if (nameTaken && (!bareGroups.isEmpty() || edited(fixes, ownConfig))) {
      return new Conflict(
          "Runtime config '%s' exists, but not as Suture would write it for this cluster. Delete it if nobody needs it: bosh delete-config --type=runtime --name=%s"
              .formatted(ownConfig, ownConfig));
    }
    return withRelease(bosh, bareGroups, fixes);
  }

  private static Optional<Conflict> clash(Group group, List<Addon> scripts) {
    boolean inManifest = group.jobs().stream().anyMatch(job -> job.name().equals(OsConf.JOB));
    boolean free = scripts.isEmpty() || (scripts.size() == 1 && isFix(scripts.get(0)));
    if (free && !inManifest) {
      return Optional.empty();
    }
    List<String> holders = new ArrayList<>(scripts.stream().map(Addon::describe).toList());
    if (inManifest) {
      holders.add("the deployment's manifest");
    }
    return Optional.of(
        new Conflict(
            "Instance group '%s' already gets the job %s from %s. BOSH fails a deploy that has it twice, so merge the scripts into one addon by hand."
                .formatted(group.name(), OsConf.JOB, String.join(" and from ", holders))));
  }

  /** A fix in the manifest does not count, since TKGI writes a new manifest for each upgrade. */
  private static boolean isFix(Addon addon) {
    return addon.config() != null && addon.script() != Addon.Script.OTHER;
  }

  private static boolean edited(List<Addon> fixes, String ownConfig) {
    return fixes.stream()
        .filter(fix -> requireNonNull(fix.config()).name().equals(ownConfig))
        .anyMatch(fix -> fix.script() != Addon.Script.SUTURE);
  }

  private static Placement withRelease(
      TkgiFacts.Bosh bosh, List<String> bareGroups, List<Addon> fixes) {
    Map<String, String> pins = pins(bosh);
    if (pins.size() > 1) {
      String versions =
          pins.entrySet().stream()
              .map(pin -> pin.getKey() + " from " + pin.getValue())
              .collect(joining(", "));
      return new Conflict(
          "The deployment gets several versions of os-conf, so its next deploy would fail: %s."
              .formatted(versions));
    }
    String version = pins.keySet().stream().findFirst().orElse(OsConf.VERSION);
    if (!version.equals(OsConf.VERSION) && !bosh.usableOsConf().contains(version)) {
      return new Conflict(
          "The deployment is pinned to os-conf %s by %s, and the Director has no such release with the job %s. Upload it, or move that pin to %s."
              .formatted(version, pins.get(version), OsConf.JOB, OsConf.VERSION));
    }
    return new Fits(bareGroups, fixes, version, pins.get(version));
  }

  /** A deployment can have one version of a release, whichever of its groups uses it. */
  private static Map<String, String> pins(TkgiFacts.Bosh bosh) {
    Deployment deployment = bosh.deployment();
    Map<String, String> pins = new TreeMap<>();
    if (deployment.osConfVersion() != null) {
      pins.put(deployment.osConfVersion(), "the manifest");
    }
    for (Addon addon : bosh.addons()) {
      boolean applies =
          deployment.groups().stream().anyMatch(group -> addon.reaches(deployment, group));
      if (applies && addon.usesOsConf() && addon.osConfVersion() != null) {
        pins.putIfAbsent(addon.osConfVersion(), addon.describe());
      }
    }
    return pins;
  }
}
