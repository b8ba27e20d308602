package dev.suture.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Temporal's development server as a supervised child, on loopback, with its state in a folder.
 *
 * <p>A folder has one owner at a time. A server left behind by a killed owner is stopped by the
 * next one, and a server that dies is started again on the same ports.
 */
public final class EmbeddedTemporal implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedTemporal.class);
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration STOP_GRACE = Duration.ofSeconds(10);

  private final Path executable;
  private final Path folder;
  private final int port;
  private final int uiPort;
  private final FolderLock ownership;
  private final PidFile pidFile;
  private final ScheduledExecutorService supervisor =
      Executors.newSingleThreadScheduledExecutor(EmbeddedTemporal::daemon);
  private @Nullable ChildProcess server;
  private boolean closed;

  private EmbeddedTemporal(
      Path executable, Path folder, int port, int uiPort, FolderLock ownership) {
    this.executable = executable;
    this.folder = folder;
    this.port = port == 0 ? Loopback.freePort() : port;
    this.uiPort = uiPort == 0 ? Loopback.freePort() : uiPort;
    this.ownership = ownership;
    this.pidFile = new PidFile(folder.resolve("temporal.pid"));
  }

  /** Returns once the namespace {@code default} is served. A port of 0 means any free one. */
  public static EmbeddedTemporal start(Path dataFolder, int port, int uiPort) {
    Path executable = Programs.forUser().find(Program.temporal());
    Path folder = dataFolder.toAbsolutePath();
    EmbeddedTemporal temporal = new EmbeddedTemporal(executable, folder, port, uiPort, own(folder));
    try {
      temporal.pidFile.stop(STOP_GRACE);
      temporal.launch();
      temporal.supervise();
      return temporal;
    } catch (RuntimeException e) {
      temporal.close();
      throw e;
    }
  }

  /** The gRPC address, as {@code host:port}. */
  public String address() {
    return Loopback.HOST + ":" + port;
  }

  public String uiUrl() {
    return "http://" + Loopback.HOST + ":" + uiPort;
  }

  /** Names the server process, which changes with each restart. */
  public PidFile pidFile() {
    return pidFile;
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    supervisor.shutdownNow();
    if (server != null) {
      server.close();
    }
    pidFile.stop(STOP_GRACE);
    ownership.close();
  }

  private static FolderLock own(Path folder) {
    try {
      Files.createDirectories(folder);
      return FolderLock.tryAcquire(folder, "temporal.lock")
          .orElseThrow(
              () ->
                  new ProgramException(
                      "Another Suture is running the embedded Temporal server in "
                          + folder
                          + ". Stop it, or use another data folder."));
    } catch (IOException e) {
      throw new ProgramException("Cannot use the data folder " + folder + ": " + e, e);
    }
  }

  private void launch() {
    // Otherwise somebody else's server could answer the readiness probe.
    requireFree(port, "gRPC");
    requireFree(uiPort, "web UI");
    ChildProcess started;
    synchronized (this) {
      if (closed) {
        return;
      }
      started = ChildProcess.start("Temporal", command(), folder.resolve("temporal.log"));
      server = started;
      pidFile.write(started.handle());
    }
    started.awaitReady(() -> Loopback.answers(uiPort, "/api/v1/namespaces/default"), START_LIMIT);
  }

  private ProcessBuilder command() {
    ProcessBuilder command =
        new ProcessBuilder(
            executable.toString(),
            "server",
            "start-dev",
            "--ip=" + Loopback.HOST,
            "--port=" + port,
            "--ui-port=" + uiPort,
            "--db-filename=" + folder.resolve("temporal.db"),
            "--sqlite-pragma=journal_mode=wal",
            "--dynamic-config-value=system.enableActivityEagerExecution=true",
            "--log-level=error");
    command.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "true");
    // Go collects garbage half as often, which trades memory for CPU.
    command.environment().putIfAbsent("GOGC", "200");
    return command;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the executor.
  private void supervise() {
    supervisor.scheduleWithFixedDelay(this::restartIfDead, 1, 1, TimeUnit.SECONDS);
  }

  private void restartIfDead() {
    synchronized (this) {
      if (closed || (server != null && server.isAlive())) {
        return;
      }
    }
    LOG.warn("The embedded Temporal server has stopped; starting it again");
    try {
      launch();
    } catch (RuntimeException e) {
      if (!supervisor.isShutdown()) {
        LOG.error("{}", e.getMessage());
      }
    }
  }

  private static void requireFree(int port, String purpose) {
    if (!Loopback.isFree(port)) {
      throw new ProgramException(
          "Port %d, for the embedded Temporal server's %s, is in use.".formatted(port, purpose));
    }
  }

  private static Thread daemon(Runnable task) {
    Thread thread = new Thread(task, "temporal-supervisor");
    thread.setDaemon(true);
    return thread;
  }
}
