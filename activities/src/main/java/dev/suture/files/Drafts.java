package dev.suture.files;

import static java.util.Objects.requireNonNull;

import com.sun.security.auth.module.UnixSystem;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Arrays;
import java.util.Optional;

/** Replaces a file atomically: a draft is written beside it, and then renamed over it. */
final class Drafts {
  private Drafts() {}

  /** Why this process could not replace the file and keep its owner, if it could not. */
  static Optional<String> obstacle(Path file) throws IOException {
    if (!Files.isWritable(file)) {
      return Optional.of("write " + file);
    }
    Path folder = requireNonNull(file.getParent());
    if (!Files.isWritable(folder)) {
      return Optional.of("create files in " + folder);
    }
    if (file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      long user = new UnixSystem().getUid();
      long owner = ((Number) Files.getAttribute(file, "unix:uid")).longValue();
      if (user != 0 && user != owner) {
        return Optional.of("replace " + file + ", which belongs to " + Files.getOwner(file));
      }
    }
    return Optional.empty();
  }

  /** Writes the content to disk as a new file with the model's mode, owner and attributes. */
  static void write(Path draft, byte[] content, Path model) throws IOException {
    // Replacing removes a link at the draft's name instead of writing through it.
    Files.copy(
        model, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
    try (FileChannel channel =
        FileChannel.open(
            draft,
            StandardOpenOption.WRITE,
            StandardOpenOption.TRUNCATE_EXISTING,
            LinkOption.NOFOLLOW_LINKS)) {
      ByteBuffer buffer = ByteBuffer.wrap(content);
      while (buffer.hasRemaining()) {
        channel.write(buffer);
      }
      channel.force(true);
    }
    insistOnOwnerAndMode(draft, model);
  }

  /** Renames the draft over the file, unless the file is no longer what the draft was made from. */
  static void publish(Path draft, Path file, byte[] expected) throws IOException {
    if (!Arrays.equals(Files.readAllBytes(file), expected)) {
      throw new TargetException(Trouble.BUSY, file + " changed while it was being edited.");
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A copy that cannot keep the owner says nothing, so each part is set again. */
  private static void insistOnOwnerAndMode(Path draft, Path model) throws IOException {
    PosixFileAttributeView view =
        Files.getFileAttributeView(draft, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    if (view != null) {
      PosixFileAttributes wanted = Files.readAttributes(model, PosixFileAttributes.class);
      view.setOwner(wanted.owner());
      view.setGroup(wanted.group());
      view.setPermissions(wanted.permissions());
    }
  }
}
