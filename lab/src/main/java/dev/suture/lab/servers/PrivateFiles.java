package dev.suture.lab.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Files that hold the lab's keys and tokens. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Replaces the file in one step, with content that only its owner can read. */
  public static Path write(Path file, String content) {
    try {
      Path folder = Files.createDirectories(file.toAbsolutePath().getParent());
      Path draft = Files.writeString(Files.createTempFile(folder, ".draft", null), content);
      return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
