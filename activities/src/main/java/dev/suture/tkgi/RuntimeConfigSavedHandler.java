package dev.suture.tkgi;

import dev.suture.bosh.RuntimeConfig;
import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.runbooks.tkgi.ApplyRuntimeConfig;
import dev.suture.runbooks.tkgi.RuntimeConfigSaved;
import dev.suture.targets.Target;
import java.util.Map;
import java.util.Optional;

/** Reads the config back. */
final class RuntimeConfigSavedHandler implements CheckHandler<RuntimeConfigSaved> {
  @Override
  public Class<RuntimeConfigSaved> type() {
    return RuntimeConfigSaved.class;
  }

  @Override
  public Observation observe(RuntimeConfigSaved spec, Target target, Map<String, String> data) {
    ApplyRuntimeConfig sent = spec.config();
    Optional<RuntimeConfig> stored =
        TkgiTarget.of(target).director().configs().current(sent.name());
    if (stored.isEmpty() || !ApplyRuntimeConfigHandler.holds(stored.get(), sent)) {
      return new Observation.Failed("Runtime config '" + sent.name() + "' is gone or has changed.");
    }
    return new Observation.Passed(
        "It reaches only %s of %s.".formatted(sent.scope(), sent.deployment()));
  }
}
