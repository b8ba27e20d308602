package dev.suture.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.suture.programs.ChildProcess;
import dev.suture.programs.Loopback;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A real PostgreSQL on loopback, shared by the tests of one JVM. The lab's tests compile it too.
 */
public final class PostgresServer {
  public static final String USER = "suture";

  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static final String UNPRIVILEGED = "nobody";
  private static PostgresServer shared;

  private final int port = Loopback.freePort();
  private final String password = UUID.randomUUID().toString();
  private final AtomicInteger names = new AtomicInteger();
  private final Path programs;
  private final Path folder;

  private PostgresServer(Path programs) throws IOException {
    this.programs = programs;
    folder = Files.createTempDirectory("suture-postgres");
    Files.writeString(passwordFile(), password);
    if (ROOT) {
      Files.setOwner(
          folder,
          folder
              .getFileSystem()
              .getUserPrincipalLookupService()
              .lookupPrincipalByName(UNPRIVILEGED));
      Files.setOwner(passwordFile(), Files.getOwner(folder));
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    run(
        "initdb",
        "--username=" + USER,
        "--pwfile=" + passwordFile(),
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    String options = "-h %s -p %d -k '' -c fsync=off".formatted(Loopback.HOST, port);
    run("pg_ctl", "start", "--wait", "--log=" + folder.resolve("server.log"), "-o", options);
  }

  /** Skips the test if PostgreSQL is not installed, or fails it when {@code CI=true}. */
  public static synchronized PostgresServer shared() {
    if (shared == null) {
      Optional<Path> programs = findPrograms();
      String missing = "PostgreSQL's initdb is neither on PATH nor in /usr/lib/postgresql/*/bin";
      if ("true".equals(System.getenv("CI"))) {
        assertThat(programs).as(missing).isPresent();
      }
      assumeTrue(programs.isPresent(), missing);
      try {
        shared = new PostgresServer(programs.get());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  public Path passwordFile() {
    return folder.resolve("password");
  }

  public String url(String database) {
    return "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/" + database;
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
    try (Connection connection = DriverManager.getConnection(url(database), USER, password);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  private void remove() {
    try {
      run("pg_ctl", "stop", "--wait", "--mode=immediate");
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String program, String... arguments) throws IOException {
    // PostgreSQL refuses to run as root.
    List<String> words =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", UNPRIVILEGED, "--") : List.of());
    words.add(programs.resolve(program).toString());
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    command.environment().put("PGDATA", folder.resolve("data").toString());
    Path log = folder.resolve(program + ".log");
    int exitCode = ChildProcess.start(program, command, log).awaitExit(LIMIT);
    assertThat(exitCode).as("%s: %s", words, Files.readString(log)).isZero();
  }

  private static Optional<Path> findPrograms() {
    Stream<Path> onPath =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator)).map(Path::of);
    Stream<Path> debian =
        Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
            .flatMap(Arrays::stream)
            .sorted(Comparator.reverseOrder())
            .map(version -> version.toPath().resolve("bin"));
    return Stream.concat(debian, onPath)
        .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
        .filter(bin -> Files.isExecutable(bin.resolve("pg_ctl")))
        .findFirst();
  }
}
