package dev.suture.tkgi;

import static java.util.Objects.requireNonNullElse;

import dev.suture.bosh.BoshEnvironment;
import dev.suture.bosh.BoshSettings;
import dev.suture.bosh.Director;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.plan.Assurance;
import dev.suture.plan.Command;
import dev.suture.runbooks.tkgi.OsConf;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import dev.suture.text.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One TKGI installation: its API, its Director, and the clusters that are targets too. */
final class TkgiTarget implements Target {
  private final TargetSpec spec;
  private final TkgiSettings settings;
  private final BoshSettings boshSettings;
  private final Targets peers;
  private final TkgiApi api;
  private final Director director;

  TkgiTarget(TargetSpec spec, Targets peers, Map<String, String> variables) {
    this.spec = spec;
    this.peers = peers;
    settings = spec.settings(TkgiSettings.class);
    boshSettings = requireNonNullElse(settings.bosh(), BoshSettings.FROM_VARIABLES);
    api = new TkgiApi(settings, spec.folder());
    director = new Director(new BoshEnvironment(boshSettings, spec.folder(), variables)::access);
  }

  static TkgiTarget of(Target target) {
    if (target instanceof TkgiTarget tkgi) {
      return tkgi;
    }
    throw TargetException.refused("'" + target.name() + "' is not a TKGI target");
  }

  @Override
  public String name() {
    return spec.name();
  }

  @Override
  public String probe() {
    int clusters = api.clusters().size();
    int deployments = director.deployments().teams().size();
    Director.Info info = director.info();
    return "TKGI with %d clusters; BOSH %s on %s with %d deployments"
        .formatted(clusters, info.version(), info.cpi(), deployments);
  }

  /** The tkgi CLI has no such variable: it uses the API that it last logged in to. */
  @Override
  public Command aim(Command command) {
    String environment = boshSettings.environment();
    if (environment == null || command.words().get(0).equals("tkgi")) {
      return command;
    }
    Stream<String> prefix = Stream.of("env", "BOSH_ENVIRONMENT=" + environment);
    return new Command(Stream.concat(prefix, command.words().stream()).toList());
  }

  TkgiApi api() {
    return api;
  }

  Director director() {
    return director;
  }

  OsConf osConf() {
    TkgiSettings.OsConfFile local = settings.osConf();
    if (local == null) {
      return new OsConf(null, OsConf.SHA1);
    }
    String file = spec.resolve(local.file()).toString();
    return new OsConf(file, requireNonNullElse(local.sha1(), OsConf.SHA1));
  }

  Optional<String> kubernetesTargetOf(String cluster) {
    return Optional.ofNullable(settings.clusters().get(cluster));
  }

  /** The Kubernetes targets of its clusters. */
  List<KubernetesTarget> clusterTargets() {
    return settings.clusters().values().stream().distinct().map(this::kubernetes).toList();
  }

  KubernetesTarget kubernetes(String target) {
    try {
      return KubernetesTarget.of(peers.get(target));
    } catch (BadInputException e) {
      throw TargetException.refused("In 'clusters' of target '" + name() + "': " + e.getMessage());
    }
  }

  /** Refuses unless the client may upload releases and save configs. */
  Assurance requireBoshAdmin() {
    Optional<List<String>> missing = director.missingRights();
    missing.ifPresent(this::requireNoneMissing);
    return missing.isPresent() ? Assurance.PERMISSION_ONLY : Assurance.UNCHECKED;
  }

  void requireNoneMissing(List<String> rights) {
    if (!rights.isEmpty()) {
      throw TargetException.refused(
          "Target '%s' needs %s.".formatted(name(), String.join(" and ", rights)));
    }
  }

  @Override
  public void close() {
    api.close();
    director.close();
  }
}
