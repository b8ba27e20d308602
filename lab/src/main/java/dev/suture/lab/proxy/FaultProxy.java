package dev.suture.lab.proxy;

import dev.suture.programs.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import javax.net.ServerSocketFactory;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * A loopback proxy that delays, loses or answers chosen requests. It speaks HTTPS if its upstream
 * does. The oldest rule that matches a request decides its fate.
 */
public final class FaultProxy implements AutoCloseable {
  /** For a rule that strikes until it is released. */
  public static final int ALWAYS = Integer.MAX_VALUE;

  private static final int BACKLOG = 512;
  private static final Executor THREADS =
      task -> {
        Thread thread = new Thread(task, "fault-proxy");
        thread.setDaemon(true);
        thread.start();
      };

  private final URI upstream;
  private final SocketFactory sockets;
  private final ServerSocket listener;
  private final List<Rule> rules = new CopyOnWriteArrayList<>();
  private final Queue<Request> journal = new ConcurrentLinkedQueue<>();
  private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

  /** The context both serves the proxy's certificate and trusts the upstream's. */
  public FaultProxy(URI upstream, SSLContext tls) {
    this.upstream = upstream;
    boolean secure = upstream.getScheme().equals("https");
    sockets = secure ? tls.getSocketFactory() : SocketFactory.getDefault();
    ServerSocketFactory listeners =
        secure ? tls.getServerSocketFactory() : ServerSocketFactory.getDefault();
    try {
      listener = listeners.createServerSocket(0, BACKLOG, Loopback.ADDRESS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    THREADS.execute(this::accept);
  }

  public URI url() {
    return URI.create(upstream.getScheme() + "://" + Loopback.HOST + ":" + listener.getLocalPort());
  }

  /** Keeps the first matching requests from the upstream until the rule is released. */
  public Rule hold(Predicate<Request> matcher, int times) {
    return add(new Rule(matcher, new Rule.Hold(), times));
  }

  /** Forwards the first matching requests, and keeps their replies until the rule is released. */
  public Rule holdReply(Predicate<Request> matcher, int times) {
    return add(new Rule(matcher, new Rule.HoldReply(), times));
  }

  /** Forwards the first matching requests, and hangs up once the upstream has answered. */
  public Rule dropReply(Predicate<Request> matcher, int times) {
    return add(new Rule(matcher, new Rule.DropReply(), times));
  }

  /** Answers the first matching requests itself, with a Kubernetes {@code Status}. */
  public Rule answer(Predicate<Request> matcher, int times, int status) {
    String body =
        """
        {"kind":"Status","apiVersion":"v1","status":"Failure","code":%d,"message":"injected fault"}
        """;
    return answer(matcher, times, status, body.formatted(status));
  }

  public Rule answer(Predicate<Request> matcher, int times, int status, String jsonBody) {
    return add(new Rule(matcher, new Rule.Answer(status, jsonBody), times));
  }

  /** Every request received, oldest first. */
  public List<Request> journal() {
    return List.copyOf(journal);
  }

  /** Removes all rules, losing what they hold, and empties the journal. */
  public void reset() {
    rules.forEach(Rule::discard);
    rules.clear();
    journal.clear();
  }

  /** Cuts every open connection, watches included. */
  public void disconnect() {
    connections.forEach(Connection::close);
  }

  @Override
  public void close() {
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      reset();
      disconnect();
    }
  }

  private Rule add(Rule rule) {
    rules.add(rule);
    return rule;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        client.setTcpNoDelay(true);
        Connection connection = new Connection(client, this::dial, this::receive, THREADS);
        connections.add(connection);
        THREADS.execute(
            () -> {
              connection.run();
              connections.remove(connection);
            });
      }
    } catch (IOException e) {
      // The proxy was closed.
    }
  }

  private Socket dial() throws IOException {
    Socket socket = sockets.createSocket(upstream.getHost(), upstream.getPort());
    socket.setTcpNoDelay(true);
    return socket;
  }

  private @Nullable Rule receive(Request request) {
    journal.add(request);
    for (Rule rule : rules) {
      if (rule.claims(request)) {
        return rule;
      }
    }
    return null;
  }
}
