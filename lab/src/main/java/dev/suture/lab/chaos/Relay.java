package dev.suture.lab.chaos;

import dev.suture.programs.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Passes bytes between workers and Temporal on loopback, and can stall one connection. */
final class Relay implements AutoCloseable {
  private static final int BACKLOG = 16;
  private static final int CHUNK = 64 * 1024;

  enum Direction {
    TO_WORKER,
    TO_TEMPORAL
  }

  private final URI temporal;
  private final ServerSocket listener;
  private final List<Stall> stalls = new CopyOnWriteArrayList<>();

  Relay(String temporalAddress) {
    temporal = URI.create("tcp://" + temporalAddress);
    try {
      listener = new ServerSocket(0, BACKLOG, Loopback.ADDRESS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    inBackground(this::accept);
  }

  String address() {
    return Loopback.HOST + ":" + listener.getLocalPort();
  }

  /** Holds the first bytes that go this way while the condition is true, and all behind them. */
  Trap stall(Direction direction, BooleanSupplier condition) {
    Stall stall = new Stall(direction, condition);
    stalls.add(stall);
    return stall;
  }

  /** Removes all stalls, cutting the connections that they hold. */
  void reset() {
    stalls.forEach(Stall::discard);
    stalls.clear();
  }

  private void accept() {
    try {
      while (true) {
        Socket worker = listener.accept();
        inBackground(() -> serve(worker));
      }
    } catch (IOException e) {
      // The relay was closed.
    }
  }

  private void serve(Socket worker) {
    try (worker;
        Socket server = new Socket(temporal.getHost(), temporal.getPort())) {
      inBackground(() -> pump(server, worker, Direction.TO_WORKER));
      pump(worker, server, Direction.TO_TEMPORAL);
    } catch (IOException e) {
      // Temporal is down. The worker sees its connection close, and dials again.
    }
  }

  private void pump(Socket from, Socket to, Direction direction) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] chunk = new byte[CHUNK];
      for (int size = in.read(chunk); size >= 0; size = in.read(chunk)) {
        if (!stalls.stream().allMatch(stall -> stall.letsPass(direction))) {
          return;
        }
        to.getOutputStream().write(chunk, 0, size);
      }
    } catch (IOException e) {
      // One side has hung up, and now the other hears of it.
    }
  }

  private static void inBackground(Runnable task) {
    Thread thread = new Thread(task, "chaos-relay");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() {
    reset();
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Stall implements Trap {
    private final Direction direction;
    private final BooleanSupplier condition;
    private final AtomicBoolean sprung = new AtomicBoolean();
    private final CompletableFuture<Boolean> goesOn = new CompletableFuture<>();

    Stall(Direction direction, BooleanSupplier condition) {
      this.direction = direction;
      this.condition = condition;
    }

    /** Blocks if these are the bytes that spring it. */
    boolean letsPass(Direction way) {
      boolean armed = way == direction && !sprung.get() && !goesOn.isDone();
      if (armed && condition.getAsBoolean() && sprung.compareAndSet(false, true)) {
        return goesOn.join();
      }
      return true;
    }

    @Override
    public boolean hasSprung() {
      return sprung.get();
    }

    @Override
    public void release() {
      goesOn.complete(true);
    }

    @Override
    public void discard() {
      goesOn.complete(false);
    }
  }
}
