package dev.suture.lab.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One client's connection. Requests are parsed; replies are copied as they come, so watches and
 * WebSockets stream through.
 */
final class Connection implements Runnable {
  interface Dialer {
    Socket dial() throws IOException;
  }

  private static final int BUFFER_BYTES = 16_384;

  private final Socket client;
  private final Dialer dialer;
  private final Function<Request, @Nullable Rule> rules;
  private final Executor threads;
  private volatile @Nullable Socket upstream;

  Connection(
      Socket client, Dialer dialer, Function<Request, @Nullable Rule> rules, Executor threads) {
    this.client = client;
    this.dialer = dialer;
    this.rules = rules;
    this.threads = threads;
  }

  @Override
  public void run() {
    try {
      InputStream in = new BufferedInputStream(client.getInputStream());
      while (true) {
        WireRequest wire = new WireRequest(in);
        Rule rule = rules.apply(wire.request());
        if (rule != null && !inject(rule, wire)) {
          return;
        }
        OutputStream out = upstream().getOutputStream();
        if (rule == null) {
          wire.sendTo(out);
        }
        if (wire.asksForUpgrade()) {
          in.transferTo(out);
          return;
        }
      }
    } catch (IOException e) {
      // One side has hung up, which is how every connection ends.
    } finally {
      close();
    }
  }

  void close() {
    closeQuietly(upstream);
    closeQuietly(client);
  }

  /** Deals with a request in the rule's way, and says whether the connection lives on. */
  private boolean inject(Rule rule, WireRequest wire) throws IOException {
    if (rule.fault() instanceof Rule.Answer answer) {
      rule.struck(wire.request());
      answer(answer);
      return false;
    }
    // The old upstream connection could time out while the request is held.
    Socket old = upstream;
    upstream = null;
    closeQuietly(old);
    if (rule.fault() instanceof Rule.Hold) {
      rule.struck(wire.request());
      if (!rule.awaitEnd()) {
        return false;
      }
    }
    Socket fresh = dialer.dial();
    upstream = fresh;
    wire.sendTo(fresh.getOutputStream());
    int firstByte = fresh.getInputStream().read();
    if (firstByte >= 0) {
      rule.answered();
    }
    rule.struck(wire.request());
    if (firstByte < 0 || rule.fault() instanceof Rule.DropReply || !rule.awaitEnd()) {
      return false;
    }
    client.getOutputStream().write(firstByte);
    threads.execute(() -> copyReplies(fresh));
    return true;
  }

  private void answer(Rule.Answer answer) throws IOException {
    byte[] body = answer.body().getBytes(UTF_8);
    String head =
        "HTTP/1.1 %d Injected\r\nContent-Type: application/json\r\nContent-Length: %d\r\nConnection: close\r\n\r\n"
            .formatted(answer.status(), body.length);
    client.getOutputStream().write(head.getBytes(ISO_8859_1));
    client.getOutputStream().write(body);
  }

  private Socket upstream() throws IOException {
    Socket current = upstream;
    if (current != null) {
      return current;
    }
    Socket dialled = dialer.dial();
    upstream = dialled;
    threads.execute(() -> copyReplies(dialled));
    return dialled;
  }

  private void copyReplies(Socket from) {
    try {
      InputStream replies = from.getInputStream();
      byte[] buffer = new byte[BUFFER_BYTES];
      // A server may answer our hanging up with a 400, which the client must not take for its
      // reply.
      for (int count = replies.read(buffer);
          count >= 0 && from.equals(upstream);
          count = replies.read(buffer)) {
        client.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException e) {
      // Treated like the end of the stream.
    }
    if (from.equals(upstream)) {
      close();
    }
  }

  private static void closeQuietly(@Nullable Closeable socket) {
    try {
      if (socket != null) {
        socket.close();
      }
    } catch (IOException e) {
      // It is unusable either way.
    }
  }
}
