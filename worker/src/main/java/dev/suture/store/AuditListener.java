package dev.suture.store;

import dev.suture.audit.AuditRecord;
import dev.suture.run.Run;
import org.jspecify.annotations.Nullable;

/**
 * Hears of each record that this process adds to the audit trail: once, in order, after the commit,
 * and on a thread of its own. A crash between the commit and the call loses the call.
 */
@FunctionalInterface
public interface AuditListener {
  /**
   * Takes one new record.
   *
   * @param run the record's run as that transaction left it, which may be some steps further on
   */
  void stored(AuditRecord record, @Nullable Run run);
}
