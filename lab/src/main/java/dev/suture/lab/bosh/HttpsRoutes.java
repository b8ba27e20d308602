package dev.suture.lab.bosh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.suture.programs.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import okio.ByteString;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An HTTPS server on a free loopback port, with a table of routes. */
final class HttpsRoutes implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HttpsRoutes.class);

  static {
    // The JDK's server writes head and body apart, which otherwise costs 40 ms a request.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private final HttpsServer server;
  private final List<Route> routes = new CopyOnWriteArrayList<>();

  private record Route(String method, Pattern path, Function<Exchange, Answer> handler) {}

  HttpsRoutes(SSLContext tls, Executor threads) {
    try {
      server = HttpsServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  URI url() {
    return URI.create("https://" + Loopback.HOST + ":" + server.getAddress().getPort());
  }

  /** A {@code *} in the path stands for one segment, and captures it. */
  void on(String method, String path, Function<Exchange, Answer> handler) {
    routes.add(new Route(method, Pattern.compile(path.replace("*", "([^/]+)")), handler));
  }

  private void serve(HttpExchange http) throws IOException {
    try (http) {
      Answer answer = answer(http, ByteString.of(http.getRequestBody().readAllBytes()));
      byte[] body = answer.body().getBytes(UTF_8);
      answer.headers().forEach(http.getResponseHeaders()::set);
      http.sendResponseHeaders(answer.status(), body.length == 0 ? -1 : body.length);
      if (body.length > 0) {
        http.getResponseBody().write(body);
      }
    }
  }

  private Answer answer(HttpExchange http, ByteString body) {
    String path = http.getRequestURI().getPath();
    for (Route route : routes) {
      Matcher match = route.path().matcher(path);
      if (route.method().equals(http.getRequestMethod()) && match.matches()) {
        List<String> captures =
            IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group).toList();
        Map<String, String> query = query(http.getRequestURI());
        return handle(route, new Exchange(path, captures, query, http.getRequestHeaders(), body));
      }
    }
    return Answer.noRoute(path);
  }

  private static Answer handle(Route route, Exchange exchange) {
    try {
      return route.handler().apply(exchange);
    } catch (BoshError e) {
      return e.answer();
    } catch (RuntimeException e) {
      LOG.warn("The stand-in failed on {} {}", route.method(), exchange.path(), e);
      return Answer.text(500, "");
    }
  }

  private static Map<String, String> query(URI uri) {
    Map<String, String> query = new HashMap<>();
    for (String pair : Splitter.on('&').split(requireNonNullElse(uri.getRawQuery(), ""))) {
      String[] parts = pair.split("=", 2);
      query.put(
          URLDecoder.decode(parts[0], UTF_8),
          parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
    }
    return query;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
