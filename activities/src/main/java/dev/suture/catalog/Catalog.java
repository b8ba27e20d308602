package dev.suture.catalog;

import dev.suture.text.BadInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;

/** The installed runbooks, and the handlers of their changes and checks. */
public final class Catalog {
  private final Map<String, RunbookModule> modules = new TreeMap<>();
  private final Map<String, ChangeHandler<?>> changes = new HashMap<>();
  private final Map<String, CheckHandler<?>> checks = new HashMap<>();

  public Catalog(Iterable<RunbookModule> installed) {
    for (RunbookModule module : installed) {
      modules.put(module.info().name(), module);
      module.changes().forEach(handler -> changes.put(handler.type().getSimpleName(), handler));
      module.checks().forEach(handler -> checks.put(handler.type().getSimpleName(), handler));
    }
  }

  public static Catalog installed() {
    return new Catalog(ServiceLoader.load(RunbookModule.class));
  }

  /** In order of name. */
  public List<RunbookModule> modules() {
    return List.copyOf(modules.values());
  }

  /** Throws {@link BadInputException} with the nearest name if there is no such runbook. */
  public RunbookModule module(String name) {
    RunbookModule module = modules.get(name);
    if (module == null) {
      throw BadInputException.unknown("runbook", name, modules.keySet());
    }
    return module;
  }

  public Optional<ChangeHandler<?>> change(String kind) {
    return Optional.ofNullable(changes.get(kind));
  }

  public Optional<CheckHandler<?>> check(String kind) {
    return Optional.ofNullable(checks.get(kind));
  }

  public Set<String> checkKinds() {
    return Set.copyOf(checks.keySet());
  }
}
