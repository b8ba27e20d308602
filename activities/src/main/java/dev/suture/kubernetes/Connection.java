package dev.suture.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.kubeconfig.Login;
import dev.suture.step.Trouble;
import dev.suture.targets.NetworkFailures;
import dev.suture.targets.TargetException;
import dev.suture.text.BadInputException;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends each request once, with the newest credentials on disk. */
final class Connection implements AutoCloseable {
  /** Far shorter than an activity, so that a request is given up before its attempt is. */
  private static final Duration REQUEST_LIMIT = Duration.ofSeconds(20);

  private static final int CONNECT_MILLIS = 5_000;
  private static final int PARALLEL_REQUESTS = 64;

  private final Supplier<Login> logins;
  private @Nullable Session session;

  /** The server has failed to answer, and has granted nothing since. */
  private volatile boolean mayBeStarting;

  private record Session(Login login, HttpClient client, String server) {}

  /** A request's body. */
  record Body(String contentType, JsonNode content) {}

  /** Any HTTP answer. */
  @SuppressWarnings("ArrayRecordComponent") // A list runs to megabytes, and is never compared.
  record Reply(int status, byte[] content, String server) {
    String body() {
      return new String(content, UTF_8);
    }

    boolean ok() {
      return status / 100 == 2;
    }
  }

  Connection(Supplier<Login> logins) {
    this.logins = logins;
  }

  /** {@code path} includes the query, and is already encoded. */
  Reply send(String method, String path, String accept, @Nullable Body body) {
    Reply reply;
    try {
      reply = sendLoggedIn(method, path, accept, body);
    } catch (TargetException e) {
      mayBeStarting = mayBeStarting || e.trouble().retryable();
      throw e;
    }
    if (reply.ok()) {
      mayBeStarting = false;
    } else if (reply.status() == 403 && (mayBeStarting || saysItIsNotReady())) {
      // A server that is starting forbids everything until it has read its roles.
      String refusal = ApiErrors.explain(reply, path).getMessage();
      throw new TargetException(Trouble.BUSY, refusal);
    }
    return reply;
  }

  /** Not enough alone: this request needs a role too, and the server may be ready by now. */
  private boolean saysItIsNotReady() {
    return sendLoggedIn("GET", "/readyz", "*/*", null).status() >= 500;
  }

  private Reply sendLoggedIn(String method, String path, String accept, @Nullable Body body) {
    Session current = session();
    Reply reply = send(current, method, path, accept, body);
    if (reply.status() != 401) {
      return reply;
    }
    // A plugin may hold newer credentials than it last gave. A 401 means that nothing was done.
    forget(current);
    return send(session(), method, path, accept, body);
  }

  private static Reply send(
      Session session, String method, String path, String accept, @Nullable Body body) {
    HttpRequest.Builder request = session.client().newHttpRequestBuilder();
    request.uri(session.server() + path).header("Accept", accept);
    request.timeout(REQUEST_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
    if (body != null) {
      request.method(method, body.contentType(), body.content().toString());
    }
    String server = "The API server at " + session.server();
    CompletableFuture<HttpResponse<byte[]>> pending =
        session.client().sendAsync(request.build(), byte[].class);
    try {
      HttpResponse<byte[]> response = pending.get(REQUEST_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
      return new Reply(response.code(), requireNonNullElse(response.body(), new byte[0]), server);
    } catch (ExecutionException | TimeoutException e) {
      pending.cancel(true);
      throw NetworkFailures.explain(server, e);
    } catch (InterruptedException e) {
      pending.cancel(true);
      Thread.currentThread().interrupt();
      throw NetworkFailures.explain(server, e);
    }
  }

  private synchronized Session session() {
    if (session == null || session.login().stale()) {
      // The old client is left to requests in flight. Its idle threads and sockets end by
      // themselves.
      session = connect();
    }
    return session;
  }

  private synchronized void forget(Session rejected) {
    if (rejected.equals(session)) {
      session = null;
    }
  }

  private Session connect() {
    try {
      Login login = logins.get();
      Config config = login.config();
      config.setUserAgent("suture");
      config.setConnectionTimeout(CONNECT_MILLIS);
      config.setRequestRetryBackoffLimit(0);
      config.setMaxConcurrentRequestsPerHost(PARALLEL_REQUESTS);
      String server = URI.create(config.getMasterUrl().replaceAll("/+$", "")).toString();
      HttpClient.Builder client = new ClientFactory(config).newBuilder(config);
      return new Session(login, client.build(), server);
    } catch (BadInputException e) {
      throw new TargetException(Trouble.CREDENTIALS, "Cannot log in: " + e.getMessage());
    } catch (KubernetesClientException | IllegalArgumentException e) {
      // The library's message may quote the key that it could not parse.
      throw new TargetException(
          Trouble.CREDENTIALS,
          "Cannot log in: a certificate, key, proxy or server address in the kubeconfig is malformed.");
    }
  }

  @Override
  public synchronized void close() {
    if (session != null) {
      session.client().close();
      session = null;
    }
  }
}
