package dev.suture.files;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;

/**
 * One run's edit of one file. The file has no room for a mark, so the backup's name is the mark.
 * The draft is written before the backup and is consumed by the rename, so a backup with no draft
 * beside it proves that the rename happened, whenever the process died.
 *
 * <p>None of these names ends in {@code .yaml}, so none can be taken for another BOM.
 */
record MarkedEdit(Path file, String mark) {
  private static final String INFIX = ".suture-";
  private static final String BACKUP = ".bak";

  Path backup() {
    return sibling(BACKUP);
  }

  boolean landed() {
    return Files.exists(backup()) && !Files.exists(draft());
  }

  /** Whether this edit landed, and no later run has edited the file since. */
  boolean latest() throws IOException {
    if (!landed()) {
      return false;
    }
    FileTime ours = Files.getLastModifiedTime(backup());
    for (Path other : backups()) {
      if (Files.getLastModifiedTime(other).compareTo(ours) > 0) {
        return false;
      }
    }
    return true;
  }

  void prepare(byte[] original, byte[] edited) throws IOException {
    Drafts.write(draft(), edited, file);
    Drafts.write(backup(), original, file);
  }

  void publish(byte[] original) throws IOException {
    Drafts.publish(draft(), file, original);
  }

  /** Takes the draft away, so that a stalled attempt cannot publish it. True if there was one. */
  boolean withdraw() throws IOException {
    return Files.deleteIfExists(draft());
  }

  void restore(byte[] current, byte[] restored) throws IOException {
    Drafts.write(undoDraft(), restored, file);
    Drafts.publish(undoDraft(), file, current);
  }

  /** The backup goes first, so that it is never left alone to claim an edit that was not made. */
  void forget() throws IOException {
    Files.deleteIfExists(backup());
    Files.deleteIfExists(draft());
    Files.deleteIfExists(undoDraft());
  }

  private List<Path> backups() throws IOException {
    String prefix = file + INFIX;
    try (Stream<Path> siblings = Files.list(requireNonNull(file.getParent()))) {
      return siblings
          .filter(path -> path.toString().startsWith(prefix) && path.toString().endsWith(BACKUP))
          .toList();
    }
  }

  private Path draft() {
    return sibling(".new");
  }

  private Path undoDraft() {
    return sibling(".undo");
  }

  private Path sibling(String suffix) {
    return file.resolveSibling(file.getFileName() + INFIX + mark + suffix);
  }
}
