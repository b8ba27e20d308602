package dev.suture.catalog;

import dev.suture.plan.CheckSpec;
import dev.suture.targets.Target;
import java.util.Map;

/** Looks at the target for one kind of check. The engine repeats it until it settles. */
public interface CheckHandler<S extends CheckSpec> {
  Class<S> type();

  /**
   * Takes one fresh reading, and writes nothing.
   *
   * @param data what the run's changes put in their receipts
   */
  Observation observe(S spec, Target target, Map<String, String> data);
}
