package dev.suture.files;

import dev.suture.targets.TargetException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts a file system's refusal into words. */
final class FileErrors {
  private FileErrors() {}

  static TargetException explain(String verb, Path file, IOException failure) {
    String cause = failure.getMessage();
    if (failure instanceof AccessDeniedException) {
      cause = "permission denied";
    } else if (failure instanceof NoSuchFileException) {
      cause = "it is gone";
    }
    return TargetException.refused("Cannot %s %s: %s.".formatted(verb, file, cause));
  }
}
