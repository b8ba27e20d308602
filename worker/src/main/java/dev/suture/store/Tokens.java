package dev.suture.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.audit.Action;
import dev.suture.json.Json;
import dev.suture.text.BadInputException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** API tokens. A revoked one is kept, so that the audit trail's ids still mean something. */
public final class Tokens {
  private final Database database;

  Tokens(Database database) {
    this.database = database;
  }

  public void create(Token token, String by) {
    database.change(
        transaction -> {
          transaction
              .sql()
              .createUpdate(
                  """
                  INSERT INTO tokens (id, person, hash, created_at, expires_at)
                  VALUES (:id, :user, :hash, :created, :expires)
                  """)
              .bindMethods(token)
              .bind("created", token.createdAt().toEpochMilli())
              .bind("expires", Columns.millis(token.expiresAt()))
              .execute();
          note(transaction, Action.TOKEN_CREATED, "Created", token, by);
        });
  }

  /** The token may be expired or revoked. */
  public Optional<Token> byHash(String hash) {
    return database.read(sql -> select(sql, new Where().and("hash = ?", hash))).stream()
        .findFirst();
  }

  /** Oldest first. */
  public List<Token> list() {
    return database.read(sql -> select(sql, new Where()));
  }

  /** Throws {@link BadInputException} for an unknown id. Revoking twice changes nothing. */
  public Token revoke(String id, String by) {
    return database.write(
        transaction -> {
          Handle sql = transaction.sql();
          int revoked =
              sql.execute(
                  "UPDATE tokens SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL",
                  transaction.now().toEpochMilli(),
                  Columns.key(id));
          List<Token> found = select(sql, new Where().and("id = ?", id));
          if (found.isEmpty()) {
            // What was typed is not repeated, since it may be the token's secret.
            throw new BadInputException("no token has that id; 'suture token list' shows the ids");
          }
          if (revoked > 0) {
            note(transaction, Action.TOKEN_REVOKED, "Revoked", found.get(0), by);
          }
          return found.get(0);
        });
  }

  private static void note(
      Transaction transaction, Action action, String verb, Token token, String by) {
    ObjectNode data = Json.object().put("token", token.id()).put("user", token.user());
    data.putPOJO("expiresAt", token.expiresAt());
    transaction.note(action, null, by, verb + " token " + token.id() + " of " + token.user(), data);
  }

  private static List<Token> select(Handle sql, Where where) {
    return where
        .select(sql, "SELECT * FROM tokens", "ORDER BY created_at, id")
        .map(
            (row, context) ->
                new Token(
                    row.getString("id"),
                    row.getString("person"),
                    row.getString("hash"),
                    Instant.ofEpochMilli(row.getLong("created_at")),
                    Columns.time(row, "expires_at"),
                    Columns.time(row, "revoked_at")))
        .list();
  }
}
