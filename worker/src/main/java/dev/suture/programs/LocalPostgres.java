package dev.suture.programs;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A throwaway PostgreSQL on loopback, for the lab and the tests. Closing it deletes its data. */
public final class LocalPostgres implements AutoCloseable {
  public static final String USER = "suture";
  public static final String MISSING =
      "PostgreSQL's initdb is neither on PATH nor in /usr/lib/postgresql/*/bin";

  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  /** PostgreSQL refuses to run as root. */
  private static final String UNPRIVILEGED = "nobody";

  private final int port = Loopback.freePort();
  private final String password = UUID.randomUUID().toString();
  private final Path programs;
  private final Path folder;

  /** Makes an empty server, and starts it. */
  public LocalPostgres() {
    programs = findPrograms().orElseThrow(() -> new ProgramException(MISSING));
    try {
      folder = Files.createTempDirectory("suture-postgres");
      Files.writeString(passwordFile(), password);
      if (ROOT) {
        UserPrincipal owner =
            folder
                .getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName(UNPRIVILEGED);
        Files.setOwner(folder, owner);
        Files.setOwner(passwordFile(), owner);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    run(
        "initdb",
        "--username=" + USER,
        "--pwfile=" + passwordFile(),
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    start();
  }

  public static boolean isInstalled() {
    return findPrograms().isPresent();
  }

  public Path passwordFile() {
    return folder.resolve("password");
  }

  public String url(String database) {
    return "jdbc:postgresql://" + Loopback.HOST + ":" + port + "/" + database;
  }

  public Connection connect(String database) throws SQLException {
    return DriverManager.getConnection(url(database), USER, password);
  }

  public void start() {
    String options = "-h %s -p %d -k '' -c fsync=off".formatted(Loopback.HOST, port);
    run("pg_ctl", "start", "--wait", "--log=" + folder.resolve("server.log"), "-o", options);
  }

  /** Stops it with no checkpoint, so that the next start has to recover from its log. */
  public void crash() {
    run("pg_ctl", "stop", "--wait", "--mode=immediate");
  }

  @Override
  public void close() {
    if (Files.exists(folder.resolve("data/postmaster.pid"))) {
      crash();
    }
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String program, String... arguments) {
    List<String> words =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", UNPRIVILEGED, "--") : List.of());
    words.add(programs.resolve(program).toString());
    words.addAll(List.of(arguments));
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    command.environment().put("PGDATA", folder.resolve("data").toString());
    ChildProcess.start(program, command, folder.resolve(program + ".log")).awaitSuccess(LIMIT);
  }

  private static Optional<Path> findPrograms() {
    String path = System.getenv().getOrDefault("PATH", "");
    Stream<Path> onPath = Arrays.stream(path.split(File.pathSeparator)).map(Path::of);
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
