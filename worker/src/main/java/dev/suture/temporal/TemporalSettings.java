package dev.suture.temporal;

import static java.util.Objects.requireNonNullElse;

import dev.suture.http.ServerSettings;
import dev.suture.text.BadInputException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code temporal} section of the config. For an external server, what it leaves out comes from
 * Temporal's own variables and profile.
 *
 * @param embedded null for an external server
 * @param uiUrl an external server's web UI, for links
 * @param configFile a {@code temporal.toml} to take the profile from
 */
public record TemporalSettings(
    @Nullable Embedded embedded,
    @Nullable String address,
    @Nullable String namespace,
    String taskQueue,
    @Nullable String uiUrl,
    @Nullable String profile,
    @Nullable String configFile) {
  private static final String DEFAULT_QUEUE = "suture";

  public static final TemporalSettings EMBEDDED =
      new TemporalSettings(new Embedded(7233, 8233), null, null, DEFAULT_QUEUE, null, null, null);

  /** The embedded server's ports, on loopback. 0 means any free one. */
  public record Embedded(Integer port, Integer uiPort) {
    public Embedded {
      port = checked(requireNonNullElse(port, 7233));
      uiPort = checked(requireNonNullElse(uiPort, 8233));
    }

    private static int checked(int port) {
      if (port < 0 || port > 65_535) {
        throw new BadInputException(port + " is not a port");
      }
      return port;
    }
  }

  public TemporalSettings {
    taskQueue = requireNonNullElse(taskQueue, DEFAULT_QUEUE);
    if (taskQueue.isBlank()) {
      throw new BadInputException("taskQueue is empty");
    }
    if (embedded != null
        && Stream.of(address, namespace, uiUrl, profile, configFile).anyMatch(Objects::nonNull)) {
      throw new BadInputException("embedded cannot be combined with an external server's settings");
    }
    if (address != null && !address.matches("[^/@\\s]+:\\d{1,5}")) {
      throw new BadInputException("address must be HOST:PORT, such as temporal.example.com:7233");
    }
    if (uiUrl != null) {
      uiUrl = ServerSettings.baseUrl("uiUrl", uiUrl);
    }
  }
}
