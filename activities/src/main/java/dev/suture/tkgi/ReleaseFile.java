package dev.suture.tkgi;

import dev.suture.runbooks.tkgi.UploadRelease;
import dev.suture.targets.TargetException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A release tarball on the worker. The bytes that were checked are the bytes that are sent. */
final class ReleaseFile {
  /** os-conf has no packages, and is far smaller. */
  private static final int LARGEST = 16 << 20;

  private ReleaseFile() {}

  static byte[] read(UploadRelease release) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(Path.of(release.source()))) {
      bytes = in.readNBytes(LARGEST);
    } catch (NoSuchFileException e) {
      throw TargetException.refused("The release file " + release.source() + " does not exist.");
    } catch (IOException e) {
      throw TargetException.refused("The release file " + release.source() + " cannot be read.");
    }
    String sum = sha1(bytes);
    if (!sum.equals(release.sha1())) {
      throw TargetException.refused(
          "%s is not %s %s: its sha1 is %s, and should be %s."
              .formatted(release.source(), release.name(), release.version(), sum, release.sha1()));
    }
    return bytes;
  }

  private static String sha1(byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-1", e);
    }
  }
}
