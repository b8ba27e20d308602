package dev.suture.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.targets.TargetException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import okhttp3.HttpUrl;

/** A BOSH Director. Every method throws {@link TargetException}, and none retries. */
public final class Director implements AutoCloseable {
  private static final Call INFO = Call.get("info");
  private static final int HTTPS_PORT = 443;

  private final Session session;

  public record Info(String name, String uuid, String version, String cpi) {}

  public Director(Supplier<Access> access) {
    session = new Session("The BOSH Director", access, Director::uaa);
  }

  /** The Director tells anybody this, so it does not prove that the credentials work. */
  public Info info() {
    JsonNode info = session.send(INFO).json();
    return new Info(
        info.path("name").asText(""),
        info.path("uuid").asText(""),
        info.path("version").asText("").replaceFirst(" .*", ""),
        info.path("cpi").asText(""));
  }

  /**
   * What keeps the client from saving a config that every deploy will see. It is empty under basic
   * authentication, which does not say.
   */
  public Optional<List<String>> missingRights() {
    Set<String> admin = Set.of("bosh.admin", "bosh." + info().uuid() + ".admin");
    return session.scopes().map(scopes -> missingRights(scopes, admin));
  }

  private static List<String> missingRights(Set<String> scopes, Set<String> admin) {
    if (scopes.stream().noneMatch(admin::contains)) {
      return List.of("the scope bosh.admin");
    }
    return scopes.stream()
        .filter(scope -> scope.matches("bosh\\.teams\\..+\\.admin"))
        .sorted()
        .map(scope -> "a BOSH client without " + scope + ", which ties its configs to that team")
        .toList();
  }

  public Tasks tasks() {
    return new Tasks(session);
  }

  public Releases releases() {
    return new Releases(session);
  }

  public RuntimeConfigs configs() {
    return new RuntimeConfigs(session);
  }

  public Deployments deployments() {
    return new Deployments(session);
  }

  private static Optional<HttpUrl> uaa(Access access, Function<Call, Reply> anonymous) {
    Reply reply = anonymous.apply(INFO);
    JsonNode authentication = reply.json().path("user_authentication");
    return switch (authentication.path("type").asText()) {
      case "basic" -> Optional.empty();
      case "uaa" ->
          Optional.of(Addresses.https(authentication.at("/options/url").asText(), HTTPS_PORT));
      default ->
          throw TargetException.refused(reply.server() + " does not answer like a Director.");
    };
  }

  @Override
  public void close() {
    session.close();
  }
}
