package dev.suture.store;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.suture.audit.Action;
import dev.suture.json.Json;
import dev.suture.json.Labelled;
import dev.suture.run.Run;
import dev.suture.run.RunIds;
import dev.suture.run.State;
import dev.suture.text.BadInputException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Stored runs, as people look them up. */
public final class Runs {
  /** Named one by one, because neither database uses an index for "not finished". */
  static final String UNFINISHED =
      Arrays.stream(State.values())
          .filter(state -> state != State.FINISHED)
          .map(state -> "'" + state.label() + "'")
          .collect(joining(", ", "state IN (", ")"));

  static final String UNRESOLVED = "outcome = 'needs-attention' AND resolution IS NULL";

  private static final String SELECT = "SELECT runs.started_at, resolution, body FROM runs";
  private static final Pattern CURSOR = Pattern.compile("(\\d{1,18})-(\\w{1,64})");

  private record Row(long startedAt, StoredRun stored) {}

  private final Database database;

  Runs(Database database) {
    this.database = database;
  }

  public Optional<StoredRun> find(String id) {
    return database.read(
        sql -> find(sql, id).map(found -> LaterRuns.addTo(List.of(found), sql).get(0)));
  }

  /** Throws {@link NoSuchRunException} if there is none. */
  public StoredRun get(String id) {
    return find(id).orElseThrow(() -> new NoSuchRunException(id));
  }

  /** Newest first. Runs that start meanwhile do not shift later pages. */
  public Page<StoredRun> list(RunFilter filter, @Nullable String cursor, int limit) {
    Page.checkLimit(limit);
    List<Row> rows = newestFirst(filter, cursor, limit + 1, Runs::row);
    List<StoredRun> items = withLaterRuns(rows.stream().limit(limit).map(Row::stored).toList());
    if (rows.size() <= limit) {
      return new Page<>(items, null);
    }
    Row last = rows.get(limit - 1);
    return new Page<>(items, last.startedAt() + "-" + last.stored().run().id());
  }

  /** Newest first. */
  public List<RunTimes> times(RunFilter filter, int limit) {
    return newestFirst(
        filter, null, limit, (row, context) -> Json.read(row.getString("body"), RunTimes.class));
  }

  private <T> List<T> newestFirst(
      RunFilter filter, @Nullable String cursor, int limit, RowMapper<T> mapper) {
    // With a person, their own index gives the order, however many or few runs they touched.
    boolean byPerson = filter.person() != null;
    String from = byPerson ? SELECT + " JOIN run_people ON run_id = id" : SELECT;
    String time = byPerson ? "run_people.started_at" : "runs.started_at";
    String id = byPerson ? "run_id" : "id";
    Where where =
        Where.of(filter, "runs", time)
            .ifGiven("state = ?", filter.state())
            .ifGiven("outcome = ?", filter.outcome())
            .ifGiven("person = ?", filter.person());
    if (cursor != null) {
      Matcher last = Page.parseCursor(CURSOR, cursor);
      where.and(
          "(" + time + ", " + id + ") < (?, ?)", Long.parseLong(last.group(1)), last.group(2));
    }
    String order = "ORDER BY " + time + " DESC, " + id + " DESC LIMIT " + limit;
    return database.read(sql -> where.select(sql, from, order).map(mapper).list());
  }

  /** Newest first. */
  public List<Run> unfinished() {
    return select(new Where().and(UNFINISHED)).stream().map(StoredRun::run).toList();
  }

  /** In no order, and without the cost of reading the plans of those that are left out. */
  public List<Run> unfinishedExcept(Set<String> workflowIds) {
    Map<String, String> open =
        database.read(
            sql ->
                sql.select("SELECT id, workflow_id FROM runs WHERE " + UNFINISHED)
                    .map((row, context) -> Map.entry(row.getString(1), row.getString(2)))
                    .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    open.values().removeIf(workflowIds::contains);
    return database.read(
        sql ->
            open.keySet().stream()
                .flatMap(id -> find(sql, id).stream())
                .map(StoredRun::run)
                .toList());
  }

  public Optional<Run> unfinished(String workflowId) {
    return first(new Where().and("workflow_id = ? AND finished_at IS NULL", workflowId));
  }

  /** The unfinished runs, without the cost of reading their plans. */
  public List<String> unfinishedIds() {
    return database.read(
        sql -> sql.select("SELECT id FROM runs WHERE " + UNFINISHED).mapTo(String.class).list());
  }

  /** The run with this workflow id that the given run started as its follow-on. */
  public Optional<Run> follower(String runId, String workflowId) {
    return first(new Where().and("workflow_id = ? AND follows = ?", workflowId, runId));
  }

  /** The later runs for the same subject, newest first. */
  public List<Run> startedAfter(Run run) {
    Where where =
        new Where()
            .and(
                "workflow_id IN (?, ?) AND id <> ? AND started_at >= ?",
                // A run that was started in Temporal can have any workflow id.
                run.workflowId(),
                RunIds.workflowId(run.runbook(), run.target(), run.subject()),
                run.id(),
                run.startedAt());
    return select(where).stream().map(StoredRun::run).toList();
  }

  /**
   * The finished runs that began a change or that undid another's, without the cost of their plans.
   */
  public List<String> idsThatWrote() {
    return database.read(
        sql ->
            sql.select(
                    "SELECT id FROM runs WHERE finished_at IS NOT NULL AND (attempted OR outcome = 'fixed')")
                .mapTo(String.class)
                .list());
  }

  /** By workflow id, when each subject was last fixed, if that was after the given time. */
  public Map<String, Instant> fixedAfter(Instant time) {
    return database.read(
        sql ->
            sql.select(
                    """
                SELECT workflow_id, max(finished_at) FROM runs
                WHERE outcome = 'fixed' AND attempted AND finished_at > ? GROUP BY workflow_id
                """,
                    time.toEpochMilli())
                .map(
                    (row, context) ->
                        Map.entry(row.getString(1), Instant.ofEpochMilli(row.getLong(2))))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  /** Needs-attention runs that nobody has resolved, newest first. */
  public List<StoredRun> unresolved() {
    return select(new Where().and(UNRESOLVED));
  }

  /** Clears a needs-attention run. Its outcome stays, since that is what happened. */
  public StoredRun resolve(String id, String by, String note) {
    if (note.isBlank()) {
      throw new BadInputException("say in a note what was done about the run");
    }
    return database.write(
        transaction -> {
          StoredRun stored =
              find(transaction.sql(), id).orElseThrow(() -> new NoSuchRunException(id));
          requireUnresolved(stored);
          Resolution resolution = new Resolution(by, transaction.now(), note);
          transaction
              .sql()
              .execute("UPDATE runs SET resolution = ? WHERE id = ?", Columns.json(resolution), id);
          transaction.note(
              Action.RESOLVED, stored.run(), by, "Resolved: " + note, Json.tree(resolution));
          return new StoredRun(stored.run(), resolution);
        });
  }

  private static void requireUnresolved(StoredRun stored) {
    Run run = stored.run();
    if (stored.resolution() != null) {
      throw new ConflictException(
          run.id(), "run " + run.id() + " was already resolved by " + stored.resolution().by());
    }
    if (!stored.needsAttention()) {
      Labelled standing = run.outcome() == null ? run.state() : run.outcome();
      throw new ConflictException(
          run.id(),
          "run %s is %s; only a needs-attention run can be resolved"
              .formatted(run.id(), standing.label()));
    }
  }

  static Optional<StoredRun> find(Handle sql, String id) {
    return new Where()
        .and("id = ?", id)
        .select(sql, SELECT, "")
        .map(Runs::row)
        .findOne()
        .map(Row::stored);
  }

  private List<StoredRun> withLaterRuns(List<StoredRun> runs) {
    return database.read(sql -> LaterRuns.addTo(runs, sql));
  }

  private Optional<Run> first(Where where) {
    return select(where).stream().findFirst().map(StoredRun::run);
  }

  private List<StoredRun> select(Where where) {
    return database.read(
        sql ->
            where
                .select(sql, SELECT, "ORDER BY started_at DESC")
                .map(Runs::row)
                .map(Row::stored)
                .list());
  }

  private static Row row(ResultSet row, StatementContext context) throws SQLException {
    String resolution = row.getString("resolution");
    return new Row(
        row.getLong("started_at"),
        new StoredRun(
            Json.read(row.getString("body"), Run.class),
            resolution == null ? null : Json.read(resolution, Resolution.class)));
  }
}
