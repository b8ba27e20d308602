package dev.suture.catalog;

import dev.suture.plan.Assurance;
import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Receipt;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;

/**
 * Makes and takes back one kind of change. Any call may be a repeat, after a crash or a lost reply.
 * Every write goes through {@link WriteContext#write}. Temporal does the retrying, so handlers and
 * their clients do none.
 */
public interface ChangeHandler<S extends ChangeSpec> {
  Class<S> type();

  /** Checks the rights for the change and its undo, and sends it as a dry run where it can. */
  Assurance preflight(S spec, Target target);

  /**
   * Reads first. At the approved "before" it writes, with a precondition and the run's mark. At
   * "after" it is done: written if the mark is ours, found otherwise. Anything else is refused.
   */
  Receipt apply(S spec, WriteContext context);

  /**
   * Takes back a value that still carries the mark, and returns once the target has settled. The
   * change may never have landed; if it may yet land, the undo fences it off. If the fence has to
   * stay, or there is none, it returns {@link Receipt#unsettled}. Never called for an irreversible
   * change.
   */
  default Receipt undo(S spec, WriteContext context) {
    throw TargetException.refused(type().getSimpleName() + " has no undo");
  }

  /** Whether the change of the run with this mark is still in place, and so can be retired. */
  default boolean inPlace(S spec, Target target, String mark) {
    return false;
  }
}
