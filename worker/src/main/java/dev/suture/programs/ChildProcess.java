package dev.suture.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A program that this process started, with its output appended to a log file. */
public final class ChildProcess implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(10);
  private static final int POLL_MILLIS = 100;
  private static final int TAIL_BYTES = 4096;
  private static final int TAIL_LINES = 12;

  private final String name;
  private final Process process;
  private final Path log;

  private ChildProcess(String name, Process process, Path log) {
    this.name = name;
    this.process = process;
    this.log = log;
  }

  /** Starts the command. The name is what error messages call it. */
  public static ChildProcess start(String name, ProcessBuilder command, Path log) {
    try {
      Files.createDirectories(log.toAbsolutePath().getParent());
      Process process =
          command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile())).start();
      process.getOutputStream().close();
      return new ChildProcess(name, process, log);
    } catch (IOException e) {
      throw new ProgramException("Cannot start " + name + ": " + e.getMessage(), e);
    }
  }

  /** Waits for the probe to pass. Otherwise stops the process and fails with the end of its log. */
  public ChildProcess awaitReady(BooleanSupplier ready, Duration limit) {
    Instant deadline = Instant.now().plus(limit);
    while (!ready.getAsBoolean()) {
      if (exitsWithin(POLL_MILLIS)) {
        throw failure("exited with code " + process.exitValue());
      }
      if (Instant.now().isAfter(deadline)) {
        kill();
        throw failure("was not ready after " + limit.toSeconds() + " s");
      }
    }
    return this;
  }

  /** Waits for the process to end by itself, and returns its exit code. */
  public int awaitExit(Duration limit) {
    if (!exitsWithin(limit.toMillis())) {
      kill();
      throw failure("had not finished after " + limit.toSeconds() + " s");
    }
    return process.exitValue();
  }

  /** Waits for the process to end, and fails with the end of its log unless it ended well. */
  public void awaitSuccess(Duration limit) {
    int exitCode = awaitExit(limit);
    if (exitCode != 0) {
      throw failure("exited with code " + exitCode);
    }
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Ends the process with SIGKILL, and waits until it has gone. */
  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  /** Ends the process with SIGTERM, or with SIGKILL if that takes too long. */
  @Override
  public void close() {
    process.destroy();
    awaitExit();
    kill();
  }

  /**
   * Waits out the grace period at most, even when interrupted. It avoids {@code onExit()}, which on
   * Java 25 needs a thread of the common pool, and two cores give that pool only one.
   */
  private void awaitExit() {
    boolean interrupted = Thread.interrupted();
    try {
      process.waitFor(GRACE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean exitsWithin(long millis) {
    try {
      return process.waitFor(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      kill();
      Thread.currentThread().interrupt();
      throw new ProgramException("Interrupted while waiting for " + name, e);
    }
  }

  private ProgramException failure(String what) {
    return new ProgramException("%s %s. The end of %s:%n%s".formatted(name, what, log, logTail()));
  }

  private String logTail() {
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(Math.max(0, Files.size(log) - TAIL_BYTES));
      List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
      return String.join("\n", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
    } catch (IOException e) {
      return "(unreadable: " + e.getMessage() + ")";
    }
  }
}
