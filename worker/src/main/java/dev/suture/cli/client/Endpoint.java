package dev.suture.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.cli.ConfigPath;
import dev.suture.cli.Terminal;
import dev.suture.http.ServerSettings;
import dev.suture.settings.TextFile;
import dev.suture.settings.UserPaths;
import dev.suture.settings.YamlFile;
import dev.suture.text.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which server a command calls, and as whom.
 *
 * @param authority a PEM file of certificates to trust instead of Java's own
 */
public record Endpoint(String url, String token, @Nullable Path authority) {

  /** The variables come first. Without them, the config and the token that lies beside it. */
  public static Endpoint find(Terminal terminal, Path config) {
    Path authority = file(terminal, "SUTURE_CA_FILE").orElse(null);
    Optional<String> token =
        terminal
            .variable("SUTURE_TOKEN")
            .or(() -> file(terminal, "SUTURE_TOKEN_FILE").map(TextFile::read));
    Optional<String> url = terminal.variable("SUTURE_URL");
    if (url.isPresent()) {
      // The folder's token belongs to the folder's server, and is sent to no other.
      return new Endpoint(
          ServerSettings.baseUrl("SUTURE_URL", url.get()), checked(token), authority);
    }
    if (!Files.exists(config)) {
      throw new BadInputException(
          "no server is named: set SUTURE_URL and SUTURE_TOKEN, or work in the folder of suture.yaml");
    }
    Path beside = config.resolveSibling(ConfigPath.TOKEN_FILE);
    if (token.isEmpty() && Files.exists(beside)) {
      token = Optional.of(TextFile.read(beside));
    }
    return fromConfig(config, checked(token), authority);
  }

  /**
   * Reads only the server section, so that a mistake elsewhere cannot stop a cancel or a freeze.
   */
  private static Endpoint fromConfig(Path config, String token, @Nullable Path authority) {
    JsonNode server = YamlFile.read(config).path("server");
    String certificate = server.at("/tls/certificate").textValue();
    ServerSettings settings =
        new ServerSettings(
            server.path("listen").asText(ServerSettings.DEFAULT_LISTEN),
            server.path("publicUrl").textValue(),
            certificate == null ? null : new ServerSettings.Tls(certificate, ""),
            true);
    if (settings.port() == 0) {
      throw new BadInputException("server.listen has no fixed port; set SUTURE_URL");
    }
    String local = settings.localUrl(settings.port());
    if (certificate == null) {
      return new Endpoint(local, token, authority);
    }
    // The certificate names the public address, if there is one.
    String url = settings.publicUrl() == null ? local : settings.publicUrl();
    Path own = UserPaths.resolve(config.resolveSibling(""), certificate);
    return new Endpoint(url, token, authority == null && Files.isReadable(own) ? own : authority);
  }

  private static Optional<Path> file(Terminal terminal, String variable) {
    return terminal.variable(variable).map(path -> UserPaths.resolve(terminal.folder(), path));
  }

  private static String checked(Optional<String> given) {
    String token =
        given
            .orElseThrow(
                () ->
                    new BadInputException(
                        "there is no token: set SUTURE_TOKEN or SUTURE_TOKEN_FILE"))
            .strip();
    if (token.isEmpty() || token.chars().anyMatch(letter -> letter < ' ' || letter > '~')) {
      throw new BadInputException("the token must be one line of printable ASCII");
    }
    return token;
  }

  @Override
  public String toString() {
    return url;
  }
}
