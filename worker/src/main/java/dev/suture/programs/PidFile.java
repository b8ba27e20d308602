package dev.suture.programs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * A file that names a process by id and start time, so that a later process can end it without
 * hitting a stranger that has been given the same id.
 */
public record PidFile(Path file) {
  /** Linux derives start times from its boot time, which moves when the clock is corrected. */
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(2);

  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration KILL_LIMIT = Duration.ofSeconds(10);

  public void write(ProcessHandle process) {
    Instant started = process.info().startInstant().orElse(Instant.EPOCH);
    try {
      Files.writeString(file, process.pid() + "\n" + started + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The recorded process, if it is still running. */
  public Optional<ProcessHandle> running() {
    try {
      List<String> lines = Files.readAllLines(file);
      if (lines.size() != 2) {
        return Optional.empty();
      }
      Instant started = Instant.parse(lines.get(1));
      return ProcessHandle.of(Long.parseLong(lines.get(0)))
          .filter(process -> startedAt(process, started) && isRunning(process));
    } catch (NoSuchFileException | NumberFormatException | DateTimeParseException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends the recorded process, by force after the grace period, and removes the file. */
  public void stop(Duration grace) {
    running()
        .ifPresent(
            process -> {
              process.destroy();
              if (!endsWithin(process, grace)) {
                process.destroyForcibly();
                endsWithin(process, KILL_LIMIT);
              }
            });
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean startedAt(ProcessHandle process, Instant recorded) {
    return process
        .info()
        .startInstant()
        .filter(actual -> Duration.between(recorded, actual).abs().compareTo(CLOCK_SLACK) <= 0)
        .isPresent();
  }

  /** In a container nobody may reap an orphan. Its zombie counts as alive, but has no command. */
  private static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static boolean endsWithin(ProcessHandle process, Duration limit) {
    Instant deadline = Instant.now().plus(limit);
    while (isRunning(process) && Instant.now().isBefore(deadline)) {
      LockSupport.parkNanos(POLL.toNanos());
    }
    return !isRunning(process);
  }
}
