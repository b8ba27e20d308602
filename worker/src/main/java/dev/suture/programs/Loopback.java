package dev.suture.programs;

import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/** Ports and readiness probes for servers on this machine. */
public final class Loopback {
  public static final String HOST = "127.0.0.1";
  public static final InetAddress ADDRESS = InetAddresses.forString(HOST);

  // Below the range that the kernel gives to outgoing connections, so that none of them takes a
  // port while its server is starting or restarting.
  private static final int FIRST_PORT = 12_000;
  private static final int LAST_PORT = 32_000;
  private static final int ATTEMPTS = 1000;
  private static final int PROBE_TIMEOUT_MILLIS = 5000;
  private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

  private Loopback() {}

  /** A port that is free now, and that this process has not been given before. */
  public static int freePort() {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      int port = ThreadLocalRandom.current().nextInt(FIRST_PORT, LAST_PORT);
      if (HANDED_OUT.add(port) && isFree(port)) {
        return port;
      }
    }
    throw new ProgramException("There is no free port on " + HOST);
  }

  public static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(ADDRESS, port));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Whether a plain HTTP GET is answered with 200. */
  public static boolean answers(int port, String path) {
    try {
      URI uri = URI.create("http://" + HOST + ":" + port + path);
      HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
      connection.setConnectTimeout(PROBE_TIMEOUT_MILLIS);
      connection.setReadTimeout(PROBE_TIMEOUT_MILLIS);
      try {
        return connection.getResponseCode() == HttpURLConnection.HTTP_OK;
      } finally {
        connection.disconnect();
      }
    } catch (IOException e) {
      return false;
    }
  }
}
