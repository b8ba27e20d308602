package dev.suture.store;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Set;
import org.sqlite.SQLiteConfig;

/** Connection pools whose every wait is bounded, so that an outage is an error and never a hang. */
final class ConnectionPools {
  static final Duration WAIT = Duration.ofSeconds(5);

  private ConnectionPools() {}

  static HikariConfig sqlite(Path file) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    if (Files.notExists(file)
        && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      // SQLite gives its journal files the mode of the database.
      Files.newByteChannel(
              file,
              Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
          .close();
    }
    SQLiteConfig sqlite = new SQLiteConfig();
    sqlite.setJournalMode(SQLiteConfig.JournalMode.WAL);
    // An intent must survive a power cut, because the change that follows it will.
    sqlite.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    // Otherwise each insert is followed by a query for its row id.
    sqlite.setGetGeneratedKeys(false);
    sqlite.setBusyTimeout((int) WAIT.toMillis());
    HikariConfig pool = common("jdbc:sqlite:" + file.toUri());
    pool.setDataSourceProperties(sqlite.toProperties());
    return pool;
  }

  static HikariConfig postgres(StorageSettings.Postgres settings, Path folder) {
    HikariConfig pool = common(settings.url());
    pool.setUsername(settings.user());
    if (settings.password() != null) {
      pool.setPassword(settings.password().read(folder));
    }
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    pool.addDataSourceProperty("ApplicationName", "suture");
    pool.addDataSourceProperty("connectTimeout", "5");
    pool.addDataSourceProperty("socketTimeout", "60");
    // A worker that freezes in mid-transaction must not keep the others from writing.
    pool.setConnectionInitSql(
        "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = " + WAIT.toMillis());
    return pool;
  }

  private static HikariConfig common(String url) {
    HikariConfig pool = new HikariConfig();
    pool.setPoolName("store");
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(8);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(WAIT.toMillis());
    pool.setValidationTimeout(WAIT.dividedBy(2).toMillis());
    return pool;
  }
}
