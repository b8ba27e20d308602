package dev.suture.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * A download from a program's makers.
 *
 * @param file the executable itself, or a {@code .tar.gz} that holds it
 * @param checksums its SHA-256, alone or in the format of {@code sha256sum}
 */
public record Release(URI file, URI checksums) {
  private static final int CONNECT_TIMEOUT_MILLIS = 10_000;
  private static final int READ_TIMEOUT_MILLIS = 60_000;

  /** Writes the executable, but only once the download has matched its checksum. */
  void install(Path executable) throws IOException {
    String expected = publishedChecksum();
    Path download = executable.resolveSibling("download.part");
    try {
      try (InputStream in = open(file)) {
        Files.copy(in, download, StandardCopyOption.REPLACE_EXISTING);
      }
      try (InputStream in = Files.newInputStream(download)) {
        if (!DigestUtils.sha256Hex(in).equalsIgnoreCase(expected)) {
          throw new IOException(fileName() + " does not match its published checksum");
        }
      }
      if (fileName().endsWith(".tar.gz")) {
        extract(download, executable);
      } else {
        Files.move(download, executable, StandardCopyOption.REPLACE_EXISTING);
      }
      Files.setPosixFilePermissions(executable, PosixFilePermissions.fromString("rwxr-xr-x"));
    } finally {
      Files.deleteIfExists(download);
    }
  }

  private String publishedChecksum() throws IOException {
    List<String> lines;
    try (InputStream in = open(checksums)) {
      lines = new String(in.readAllBytes(), UTF_8).strip().lines().toList();
    }
    for (String line : lines) {
      String[] fields = line.strip().split("\\s+\\*?", 2);
      boolean alone = lines.size() == 1 && fields.length == 1;
      if (alone || (fields.length == 2 && fields[1].equals(fileName()))) {
        return fields[0];
      }
    }
    throw new IOException(checksums + " has no checksum for " + fileName());
  }

  private void extract(Path archive, Path executable) throws IOException {
    String wanted = "/" + executable.getFileName();
    try (InputStream in = new BufferedInputStream(Files.newInputStream(archive));
        TarArchiveInputStream tar = new TarArchiveInputStream(new GzipCompressorInputStream(in))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isFile() && ("/" + entry.getName()).endsWith(wanted)) {
          Files.copy(tar, executable, StandardCopyOption.REPLACE_EXISTING);
          return;
        }
      }
    }
    throw new IOException(fileName() + " holds no " + executable.getFileName());
  }

  private String fileName() {
    String path = file.getPath();
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Unlike the newer HTTP client, this one can time out in the middle of a body. */
  private static InputStream open(URI uri) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
    connection.setReadTimeout(READ_TIMEOUT_MILLIS);
    int status;
    try {
      status = connection.getResponseCode();
    } catch (IOException e) {
      throw new IOException("cannot reach " + uri + " (" + e.getMessage() + ")", e);
    }
    if (status != HttpURLConnection.HTTP_OK) {
      throw new IOException(uri + " answered " + status);
    }
    return connection.getInputStream();
  }
}
