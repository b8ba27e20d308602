package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;

/** The Director's front door: {@code /info}, and the scope that each route needs. */
public final class DirectorFront implements AutoCloseable {
  private static final String DIRECTOR_UUID = "0b6e7c1a-5d24-4f0e-9a53-7f1c2d8e4b90";

  private final HttpsRoutes server;
  private final Uaa uaa;
  private volatile URI uaaUrl;
  private volatile String cpi = "aws_cpi";
  private volatile boolean basic;

  DirectorFront(HttpsRoutes server, Uaa uaa) {
    this.server = server;
    this.uaa = uaa;
    this.uaaUrl = uaa.url();
    server.on("GET", "/info", this::info);
  }

  public URI url() {
    return server.url();
  }

  public Uaa uaa() {
    return uaa;
  }

  /** Tells clients to reach the UAA at another address, such as a proxy's. */
  public void advertiseUaa(URI address) {
    uaaUrl = address;
  }

  public void useCpi(String name) {
    cpi = name;
  }

  /** The UAA's clients become local users, and tokens stop working. */
  public void useBasicAuthentication() {
    basic = true;
  }

  void read(String path, Function<Exchange, Answer> handler) {
    guard("GET", path, handler, "bosh.admin", "bosh.read");
  }

  void admin(String method, String path, Function<Exchange, Answer> handler) {
    guard(method, path, handler, "bosh.admin", "bosh." + DIRECTOR_UUID + ".admin");
  }

  Optional<Uaa.Client> caller(Exchange exchange) {
    return basic ? uaa.basic(exchange) : uaa.bearer(exchange);
  }

  private void guard(
      String method, String path, Function<Exchange, Answer> handler, String... scopes) {
    server.on(
        method,
        path,
        exchange -> {
          Optional<Uaa.Client> caller = caller(exchange);
          if (caller.isEmpty()) {
            return Answer.text(401, "Not authorized: '" + exchange.path() + "'\n");
          }
          if (!caller.get().hasAny(scopes)) {
            String wanted = String.join(", ", scopes);
            throw new BoshError(401, 600_000, "Require one of the scopes: " + wanted);
          }
          return handler.apply(exchange);
        });
  }

  private Answer info(Exchange exchange) {
    ObjectNode info = Json.object().put("name", "p-bosh").put("uuid", DIRECTOR_UUID);
    info.put("version", "280.0.14 (00000000)").put("cpi", cpi);
    info.put("user", caller(exchange).map(Uaa.Client::id).orElse(null));
    info.putObject("features");
    ObjectNode authentication = info.putObject("user_authentication");
    ObjectNode options = authentication.put("type", basic ? "basic" : "uaa").putObject("options");
    if (!basic) {
      options.put("url", uaaUrl.toString()).putArray("urls").add(uaaUrl.toString());
    }
    return Answer.json(200, info);
  }

  @Override
  public void close() {
    server.close();
  }
}
