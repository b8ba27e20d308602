package dev.suture.lab.bosh;

import dev.suture.programs.Loopback;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The least of SOCKS 5. Whatever host it is asked for, it connects to that port on loopback. */
final class SocksProxy implements AutoCloseable {
  private static final int BY_NAME = 3;

  private final ServerSocket listener = new ServerSocket(0, 0, Loopback.ADDRESS);
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Set<Integer> ports = ConcurrentHashMap.newKeySet();

  SocksProxy() throws IOException {
    threads.execute(this::accept);
  }

  String url() {
    return "socks5://" + Loopback.HOST + ":" + listener.getLocalPort();
  }

  Set<Integer> portsReached() {
    return Set.copyOf(ports);
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = connect(client);
        threads.execute(() -> copy(client, server));
        threads.execute(() -> copy(server, client));
      }
    } catch (IOException e) {
      // The proxy was closed.
    }
  }

  private Socket connect(Socket client) throws IOException {
    DataInputStream in = new DataInputStream(client.getInputStream());
    in.skipNBytes(1);
    in.skipNBytes(in.readUnsignedByte());
    client.getOutputStream().write(new byte[] {5, 0});
    in.skipNBytes(3);
    in.skipNBytes(in.readUnsignedByte() == BY_NAME ? in.readUnsignedByte() : 4);
    int port = in.readUnsignedShort();
    ports.add(port);
    Socket server = new Socket(Loopback.ADDRESS, port);
    client.getOutputStream().write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    return server;
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // One side has hung up.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }
}
