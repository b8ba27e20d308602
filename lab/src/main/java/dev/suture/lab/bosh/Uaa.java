package dev.suture.lab.bosh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Issues short-lived tokens to clients. Its secrets and tokens hold the lab's secret marker. */
public final class Uaa implements AutoCloseable {
  private static final Duration TOKEN_LIFE = Duration.ofMinutes(2);

  private final HttpsRoutes server;
  private final Map<String, Client> clients = new ConcurrentHashMap<>();
  private final Map<String, Token> tokens = new ConcurrentHashMap<>();

  record Client(String id, String secret, List<String> scopes) {
    boolean hasAny(String... wanted) {
      return Arrays.stream(wanted).anyMatch(scopes::contains);
    }
  }

  private record Token(Client client, Instant expires) {}

  Uaa(HttpsRoutes server) {
    this.server = server;
    server.on("POST", "/oauth/token", this::issue);
  }

  public URI url() {
    return server.url();
  }

  /** Adds a client, or changes its scopes. Tokens keep the scopes that they were issued with. */
  public void grant(String client, String... scopes) {
    clients.put(client, new Client(client, secretOf(client), List.of(scopes)));
  }

  /** Different on each UAA, as clients are. */
  public String secretOf(String client) {
    return Lab.SECRET_MARKER + "-" + client + "-" + url().getPort();
  }

  public void expireTokens() {
    tokens.clear();
  }

  Optional<Client> bearer(Exchange exchange) {
    String[] words = exchange.header("Authorization").split(" ", 2);
    return Optional.ofNullable(words[0].equalsIgnoreCase("bearer") ? tokens.get(words[1]) : null)
        .filter(token -> token.expires().isAfter(Instant.now()))
        .map(Token::client);
  }

  Optional<Client> basic(Exchange exchange) {
    return clients.values().stream()
        .filter(client -> exchange.header("Authorization").equals(basicHeader(client)))
        .findFirst();
  }

  private Answer issue(Exchange exchange) {
    Client client = basic(exchange).orElse(null);
    if (client == null) {
      return Answer.json(
          401, Json.yaml("{error: unauthorized, error_description: Bad credentials}"));
    }
    if (!exchange.hasType("application/x-www-form-urlencoded")
        || !exchange.text().contains("grant_type=client_credentials")) {
      return Answer.json(400, Json.yaml("{error: invalid_request}"));
    }
    String token = Lab.SECRET_MARKER + "-token-" + UUID.randomUUID();
    tokens.values().removeIf(old -> old.expires().isBefore(Instant.now()));
    tokens.put(token, new Token(client, Instant.now().plus(TOKEN_LIFE)));
    ObjectNode reply = Json.object().put("access_token", token).put("token_type", "bearer");
    reply.put("expires_in", TOKEN_LIFE.toSeconds()).put("scope", String.join(" ", client.scopes()));
    return Answer.json(200, reply);
  }

  private static String basicHeader(Client client) {
    byte[] pair = (client.id() + ":" + client.secret()).getBytes(UTF_8);
    return "Basic " + Base64.getEncoder().encodeToString(pair);
  }

  @Override
  public void close() {
    server.close();
  }
}
