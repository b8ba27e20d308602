package dev.suture.targets;

import dev.suture.runbook.RunbookInfo;
import dev.suture.text.BadInputException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;

/** The configured targets. Each is opened when first used, and then kept with its connections. */
public final class Targets implements AutoCloseable {
  private static final List<TargetKind> KINDS =
      ServiceLoader.load(TargetKind.class).stream().map(ServiceLoader.Provider::get).toList();

  private final Map<String, TargetSpec> specs = new LinkedHashMap<>();
  private final Map<String, Target> opened = new ConcurrentHashMap<>();

  public Targets(List<TargetSpec> configured) {
    configured.forEach(spec -> specs.put(spec.name(), spec));
  }

  public static List<TargetKind> kinds() {
    return KINDS;
  }

  public static TargetKind kind(String key) {
    List<String> keys = KINDS.stream().map(TargetKind::key).toList();
    if (!keys.contains(key)) {
      throw BadInputException.unknown("kind of target", key, keys);
    }
    return KINDS.get(keys.indexOf(key));
  }

  public List<TargetSpec> specs() {
    return List.copyOf(specs.values());
  }

  public TargetSpec spec(String name) {
    TargetSpec spec = specs.get(name);
    if (spec == null) {
      throw BadInputException.unknown("target", name, specs.keySet());
    }
    return spec;
  }

  /** The target, provided that it is of the kind that the runbook runs on. */
  public TargetSpec specFor(RunbookInfo runbook, String name) {
    TargetSpec spec = spec(name);
    if (!spec.kind().equals(runbook.targetKind())) {
      throw new BadInputException(
          "%s runs on a %s target, and '%s' is a %s target"
              .formatted(runbook.name(), runbook.targetKind(), name, spec.kind()));
    }
    return spec;
  }

  public Target get(String name) {
    TargetSpec spec = spec(name);
    return opened.computeIfAbsent(name, unused -> kind(spec.kind()).open(spec, this));
  }

  @Override
  public void close() {
    opened.values().forEach(Target::close);
  }
}
