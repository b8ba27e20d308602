package dev.suture.lab.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** One HTTP/1.1 request, read whole and kept byte for byte so that it can be sent on later. */
final class WireRequest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Map<String, String> headers = new HashMap<>();
  private final InputStream in;
  private final Request request;

  WireRequest(InputStream in) throws IOException {
    this.in = in;
    String[] start = line().split(" ", 3);
    if (start.length != 3) {
      throw new IOException("Not an HTTP request");
    }
    for (String header = line(); !header.isEmpty(); header = line()) {
      String[] parts = header.split(":", 2);
      headers.put(parts[0].toLowerCase(Locale.ROOT), parts[parts.length - 1].strip());
    }
    String[] target = start[1].split("\\?", 2);
    String query = target.length == 2 ? target[1] : "";
    request = new Request(start[0], target[0], query, new String(body(), UTF_8));
  }

  Request request() {
    return request;
  }

  boolean asksForUpgrade() {
    return headers.containsKey("upgrade");
  }

  void sendTo(OutputStream out) throws IOException {
    bytes.writeTo(out);
    out.flush();
  }

  private byte[] body() throws IOException {
    if (!"chunked".equalsIgnoreCase(headers.get("transfer-encoding"))) {
      return read(Integer.parseInt(headers.getOrDefault("content-length", "0")));
    }
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    int size;
    do {
      size = Integer.parseInt(line(), 16);
      body.write(read(size));
      line();
    } while (size > 0);
    return body.toByteArray();
  }

  private String line() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (byte next = read(1)[0]; next != '\n'; next = read(1)[0]) {
      line.write(next);
    }
    return line.toString(ISO_8859_1).strip();
  }

  private byte[] read(int count) throws IOException {
    byte[] read = in.readNBytes(count);
    if (read.length < count) {
      throw new EOFException();
    }
    bytes.write(read);
    return read;
  }
}
