package dev.suture.store;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a runbook's attempts at its fix ended, on one target or on the guests of one manager. */
public final class FixResults {
  private static final int MOST_READ = 1000;

  /**
   * One attempt.
   *
   * @param irreversible whether it began an irreversible change
   * @param approvedAt when a person last approved the run; null if none did
   */
  public record Result(
      String runId,
      Instant at,
      boolean failed,
      boolean irreversible,
      @Nullable Instant approvedAt) {}

  private final Database database;

  FixResults(Database database) {
    this.database = database;
  }

  /** A run has one result, so a repeat changes nothing. */
  public void add(String runbook, String scope, Result result) {
    database.change(
        transaction ->
            transaction
                .sql()
                .execute(
                    "INSERT INTO fix_results VALUES (?, ?, ?, ?, ?, ?, CAST(? AS BIGINT)) ON CONFLICT DO NOTHING",
                    result.runId(),
                    Columns.key(runbook),
                    Columns.key(scope),
                    result.at().toEpochMilli(),
                    result.failed(),
                    result.irreversible(),
                    Columns.millis(result.approvedAt())));
  }

  /**
   * The latest results, oldest first. Those before the first failure among them are left out, since
   * every gate and write asks, and they decide nothing.
   */
  public List<Result> of(String runbook, String scope) {
    String firstFailure =
        """
        SELECT min(finished_at) FROM (
          SELECT finished_at, failed FROM fix_results WHERE runbook = ? AND scope = ?
          ORDER BY finished_at DESC, failed DESC LIMIT %d) latest
        WHERE failed
        """
            .formatted(MOST_READ);
    Where where =
        new Where()
            .and("runbook = ? AND scope = ?", runbook, scope)
            .and("finished_at >= (" + firstFailure + ")", runbook, scope);
    return Lists.reverse(
        database.read(
            sql ->
                where
                    .select(
                        sql,
                        "SELECT * FROM fix_results",
                        "ORDER BY finished_at DESC, failed DESC LIMIT " + MOST_READ)
                    .map(
                        (row, context) ->
                            new Result(
                                row.getString("run_id"),
                                Instant.ofEpochMilli(row.getLong("finished_at")),
                                row.getBoolean("failed"),
                                row.getBoolean("irreversible"),
                                Columns.time(row, "approved_at")))
                    .list()));
  }
}
