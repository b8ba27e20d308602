package dev.suture.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The files of {@code runbooks/NAME/}, which are packed into the jar. */
public final class RunbookFiles {
  private RunbookFiles() {}

  /** Lines end in LF whatever the checkout did to them, since a plan's digest covers this text. */
  public static String read(String runbook, String file) {
    String resource = "/runbooks/" + runbook + "/" + file;
    try (InputStream in = RunbookFiles.class.getResourceAsStream(resource)) {
      if (in == null) {
        throw new IllegalStateException(resource + " is missing from the build");
      }
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
