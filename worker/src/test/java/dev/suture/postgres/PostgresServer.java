package dev.suture.postgres;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.suture.programs.LocalPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A real PostgreSQL on loopback, shared by the tests of one JVM. The lab's tests compile it too.
 */
public final class PostgresServer {
  private static PostgresServer shared;

  private final LocalPostgres server = new LocalPostgres();
  private final AtomicInteger names = new AtomicInteger();

  private PostgresServer() {
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
  }

  /** Skips the test if PostgreSQL is not installed, or fails it when {@code CI=true}. */
  public static synchronized PostgresServer shared() {
    if (shared == null) {
      assumeTrue(
          LocalPostgres.isInstalled() || "true".equals(System.getenv("CI")), LocalPostgres.MISSING);
      shared = new PostgresServer();
    }
    return shared;
  }

  public Path passwordFile() {
    return server.passwordFile();
  }

  public String url(String database) {
    return server.url(database);
  }

  /** Makes an empty database, and returns its name. */
  public String newDatabase() {
    String name = "test" + names.incrementAndGet();
    execute("postgres", "CREATE DATABASE " + name);
    return name;
  }

  /** An outage of one database: its connections are cut and new ones refused. */
  public void cutOff(String database) {
    execute("postgres", "ALTER DATABASE " + database + " ALLOW_CONNECTIONS false");
    execute(
        "postgres",
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '"
            + database
            + "'");
  }

  public void restore(String database) {
    execute("postgres", "ALTER DATABASE " + database + " ALLOW_CONNECTIONS true");
  }

  public void execute(String database, String sql) {
    try (Connection connection = server.connect(database);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }
}
