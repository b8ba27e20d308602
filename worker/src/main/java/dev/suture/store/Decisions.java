package dev.suture.store;

import dev.suture.json.Json;
import dev.suture.run.Decision;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Decisions made by authenticated people, kept until their runs weigh them. */
public final class Decisions {
  /** A decision with the run that it is for, and its maker's groups at the time. */
  public record Verified(String runId, Decision decision, Set<String> groups) {}

  private final Database database;

  Decisions(Database database) {
    this.database = database;
  }

  /** Returns the id by which a signal refers to it, which cannot be guessed. */
  public String add(Verified decision) {
    String id = UUID.randomUUID().toString();
    database.change(
        transaction ->
            transaction
                .sql()
                .execute("INSERT INTO decisions VALUES (?, ?)", id, Columns.json(decision)));
    return id;
  }

  public Optional<Verified> find(String id) {
    return database.read(
        sql ->
            sql.select("SELECT body FROM decisions WHERE id = ?", Columns.key(id))
                .mapTo(String.class)
                .findOne()
                .map(body -> Json.read(body, Verified.class)));
  }
}
