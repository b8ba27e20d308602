package dev.suture.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.json.Json;
import dev.suture.text.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Values in forms that both databases accept and give back unchanged. */
final class Columns {
  /** PostgreSQL refuses an index entry of more than about 2,700 bytes. */
  private static final int LONGEST_KEY = 300;

  private Columns() {}

  /** PostgreSQL refuses a NUL, and half a surrogate pair has no UTF-8. */
  static String text(String text) {
    return new String(text.getBytes(UTF_8), UTF_8).replace('\0', '\uFFFD');
  }

  /** For a column that is indexed. */
  static String key(String text) {
    return text(Text.shorten(text, LONGEST_KEY));
  }

  static String json(Object value) {
    return text(Json.write(value));
  }

  static @Nullable Long millis(@Nullable Instant time) {
    return time == null ? null : time.toEpochMilli();
  }

  static @Nullable Instant time(ResultSet row, String column) throws SQLException {
    long millis = row.getLong(column);
    return row.wasNull() ? null : Instant.ofEpochMilli(millis);
  }
}
