package dev.suture.lab.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.suture.lab.Lab;
import dev.suture.lab.servers.PrivateFiles;
import dev.suture.programs.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Receives the workers' notifications on loopback, and keeps their text. */
final class Mailbox implements AutoCloseable {
  private final Queue<String> received = new ConcurrentLinkedQueue<>();
  private final HttpServer server;

  Mailbox() {
    try {
      server = HttpServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::receive);
    server.start();
  }

  /** Adds a receiver of each format. Its URL is a secret too, and so holds the marker. */
  void addTo(ObjectNode config, Path folder) {
    String url =
        "http://" + Loopback.HOST + ":" + server.getAddress().getPort() + "/" + Lab.SECRET_MARKER;
    Path file = PrivateFiles.write(folder.resolve("mailbox.url"), url);
    for (String format : List.of("webhook", "slack")) {
      config
          .withArray("/notifications")
          .addObject()
          .put("name", format)
          .put(format, "file:" + file);
    }
  }

  String text() {
    return String.join("\n", received);
  }

  private void receive(HttpExchange exchange) throws IOException {
    try (exchange) {
      received.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      exchange.sendResponseHeaders(204, -1);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
