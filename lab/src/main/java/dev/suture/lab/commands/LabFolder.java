package dev.suture.lab.commands;

import dev.suture.programs.PidFile;
import dev.suture.text.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The folder given to {@code lab up}. The lab writes {@code env} and {@code state}, and no more.
 */
record LabFolder(Path root) {
  private static final Duration STOP_GRACE = Duration.ofSeconds(45);

  /** Deep enough for {@code clusters/NAME/kube-apiserver.pid}. */
  private static final int PID_FILE_DEPTH = 3;

  Path env() {
    return root.resolve("env");
  }

  Path state() {
    return root.resolve("state");
  }

  Path log() {
    return state().resolve("lab.log");
  }

  /** The lab's addresses and files, as JSON. */
  Path summary() {
    return state().resolve("summary.json");
  }

  /** Names the process that runs the stand-ins and owns the servers. */
  PidFile owner() {
    return new PidFile(state().resolve("lab.pid"));
  }

  boolean holdsLab() {
    return Files.exists(marker());
  }

  /** Clears away an earlier lab that has stopped. Nothing else is ever overwritten. */
  void prepare() {
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new BadInputException(root + " is not a folder");
    }
    if (!holdsLab() && (Files.exists(env()) || Files.exists(state()))) {
      throw new BadInputException(root + " has an env or a state that no lab made; choose another");
    }
    if (owner().running().isPresent()) {
      throw new BadInputException("a lab is running in " + root + "; stop it with suture lab down");
    }
    try {
      if (holdsLab()) {
        stop();
        PathUtils.deleteDirectory(state());
      }
      Files.createDirectories(state());
      Files.createFile(marker());
    } catch (IOException e) {
      throw new BadInputException("cannot use " + root + ": " + e);
    }
  }

  /** Stops the lab, and any server that it left behind by being killed. Logs stay. */
  void stop() {
    owner().stop(STOP_GRACE);
    try {
      pidFiles().forEach(pidFile -> pidFile.stop(Duration.ZERO));
      Files.deleteIfExists(env());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<PidFile> pidFiles() throws IOException {
    try (Stream<Path> files = Files.walk(state(), PID_FILE_DEPTH)) {
      return files.filter(file -> file.toString().endsWith(".pid")).map(PidFile::new).toList();
    }
  }

  private Path marker() {
    return state().resolve(".suture-lab");
  }
}
