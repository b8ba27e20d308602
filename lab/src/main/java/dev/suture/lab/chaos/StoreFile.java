package dev.suture.lab.chaos;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The workers' SQLite file, opened from outside. It can be read while no worker is alive. */
final class StoreFile implements AutoCloseable {
  private final String url;
  private final Connection reader;

  StoreFile(Path file) {
    url = "jdbc:sqlite:" + file.toUri() + "?busy_timeout=30000";
    try {
      reader = DriverManager.getConnection(url);
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot open " + file, e);
    }
  }

  /** Empty until the run is stored. Far cheaper to poll than the HTTP API. */
  String stateOf(String run) {
    return String.join("", select("SELECT state FROM runs WHERE id = ?", run));
  }

  List<String> locksOf(String run) {
    return select("SELECT name FROM leases WHERE run_id = ?", run);
  }

  /** Makes every write to the store fail for as long as the task takes. */
  void whileLocked(Runnable task) {
    try (Connection locker = DriverManager.getConnection(url);
        Statement statement = locker.createStatement()) {
      statement.execute("BEGIN EXCLUSIVE");
      task.run();
      statement.execute("ROLLBACK");
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot lock the store", e);
    }
  }

  private synchronized List<String> select(String sql, String run) {
    try (PreparedStatement statement = reader.prepareStatement(sql)) {
      statement.setString(1, run);
      try (ResultSet rows = statement.executeQuery()) {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
          values.add(rows.getString(1));
        }
        return values;
      }
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot read the store", e);
    }
  }

  @Override
  public synchronized void close() throws SQLException {
    reader.close();
  }
}
