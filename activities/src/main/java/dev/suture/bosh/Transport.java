package dev.suture.bosh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.suture.step.Trouble;
import dev.suture.targets.NetworkFailures;
import dev.suture.targets.TargetException;
import dev.suture.text.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Sends each request once, over verified TLS, and follows no redirect. */
final class Transport implements AutoCloseable {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

  /** Far shorter than an activity, so that a request is given up before its attempt is. */
  private static final Duration REQUEST_LIMIT = Duration.ofSeconds(30);

  /** Dropped before a load balancer would, since a dead connection is not retried here. */
  private static final long IDLE_SECONDS = 15;

  private static final int IDLE_CONNECTIONS = 8;

  private final @Nullable String caPem;
  private final Proxy proxy;
  private final OkHttpClient client;

  /** Throws {@link BadInputException} if the authority is not PEM. */
  Transport(@Nullable String caPem, Proxy proxy) {
    this.caPem = caPem;
    this.proxy = proxy;
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder()
            .proxy(proxy)
            .followRedirects(false)
            .retryOnConnectionFailure(false)
            .connectionPool(new ConnectionPool(IDLE_CONNECTIONS, IDLE_SECONDS, TimeUnit.SECONDS))
            .connectTimeout(CONNECT_LIMIT)
            .readTimeout(REQUEST_LIMIT)
            .callTimeout(REQUEST_LIMIT)
            .addNetworkInterceptor(Transport::noteConnected);
    if (caPem != null) {
      trustOnly(builder, caPem);
    }
    client = builder.build();
  }

  boolean suits(Access access) {
    return Objects.equals(caPem, access.caPem()) && proxy.equals(access.proxy());
  }

  /** {@code title} is what messages call the server, such as "The Director". */
  Reply send(String title, Call call, HttpUrl base, @Nullable String authorization) {
    HttpUrl url = call.url(base);
    String server = "%s at %s:%d".formatted(title, url.host(), url.port());
    AtomicBoolean connected = new AtomicBoolean();
    Request.Builder request =
        new Request.Builder()
            .url(url)
            .method(call.method(), call.body())
            .header("Accept", "application/json")
            .header("User-Agent", "suture")
            .tag(AtomicBoolean.class, connected);
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    try (Response response = client.newCall(request.build()).execute()) {
      String location = requireNonNullElse(response.header("Location"), "");
      return new Reply(server, response.code(), response.body().string(), location);
    } catch (IOException e) {
      throw explain(server, e, connected.get());
    }
  }

  /** A failure at a proxy looks like a lost reply, but the request never left. */
  private TargetException explain(String server, IOException cause, boolean connected) {
    String route =
        proxy.address() instanceof InetSocketAddress via
            ? "%s, through the proxy at %s:%d,"
                .formatted(server, via.getHostString(), via.getPort())
            : server;
    TargetException failure = NetworkFailures.explain(route, cause);
    if (failure.trouble() == Trouble.REFUSED) {
      return failure;
    }
    Trouble trouble = connected ? Trouble.NO_ANSWER : Trouble.UNREACHABLE;
    return new TargetException(trouble, failure.getMessage());
  }

  private static Response noteConnected(Interceptor.Chain chain) throws IOException {
    requireNonNull(chain.request().tag(AtomicBoolean.class)).set(true);
    return chain.proceed(chain.request());
  }

  private static void trustOnly(OkHttpClient.Builder builder, String caPem) {
    try {
      // Pasted into YAML or a variable, a certificate is often indented.
      String pem = caPem.lines().map(String::strip).collect(joining("\n"));
      KeyStore authorities = KeyStore.getInstance("PKCS12");
      authorities.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8)))) {
        authorities.setCertificateEntry("ca" + authorities.size(), certificate);
      }
      if (authorities.size() == 0) {
        throw notPem();
      }
      TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
      trust.init(authorities);
      SSLContext tls = SSLContext.getInstance("TLS");
      tls.init(null, trust.getTrustManagers(), null);
      builder.sslSocketFactory(
          tls.getSocketFactory(), (X509TrustManager) trust.getTrustManagers()[0]);
    } catch (GeneralSecurityException | IOException e) {
      throw notPem();
    }
  }

  private static BadInputException notPem() {
    return new BadInputException("the certificate authority is not a PEM certificate");
  }

  @Override
  public void close() {
    client.connectionPool().evictAll();
  }
}
