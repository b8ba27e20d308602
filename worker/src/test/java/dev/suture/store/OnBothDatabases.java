package dev.suture.store;

import dev.suture.postgres.PostgresServer;
import dev.suture.programs.LocalPostgres;
import dev.suture.settings.SecretRef;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass on an empty SQLite file and on an empty PostgreSQL database. */
@ParameterizedClass
@EnumSource(OnBothDatabases.Engine.class)
abstract class OnBothDatabases {
  enum Engine {
    SQLITE,
    POSTGRES
  }

  @Parameter Engine engine;
  @TempDir Path folder;

  final TestClock clock = new TestClock();
  Store store;

  private final List<Store> opened = new ArrayList<>();
  private StorageSettings settings;
  private String database;

  @BeforeEach
  void open() {
    settings = new StorageSettings("a folder/suture.db", null);
    if (engine == Engine.POSTGRES) {
      PostgresServer server = PostgresServer.shared();
      database = server.newDatabase();
      SecretRef password = new SecretRef("file:" + server.passwordFile());
      settings =
          new StorageSettings(
              null,
              new StorageSettings.Postgres(server.url(database), LocalPostgres.USER, password));
    }
    store = anotherWorker();
  }

  @AfterEach
  void close() {
    opened.forEach(Store::close);
  }

  /** The same database, through connections of its own. */
  Store anotherWorker() {
    Store another = Store.open(settings, folder, clock);
    opened.add(another);
    return another;
  }

  /** Changes the database as somebody with direct access would. */
  void execute(String sql) throws SQLException {
    if (engine == Engine.POSTGRES) {
      PostgresServer.shared().execute(database, sql);
      return;
    }
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + settings.sqliteFile(folder));
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  static <T> List<T> atOnce(List<Callable<T>> tasks) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : threads.invokeAll(tasks)) {
        results.add(result.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }
}
