package dev.suture.intake;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a storm of alerts from swamping Temporal: a few calls run at a time, and duplicates share
 * one. It only saves work. That duplicates make one run is Temporal's doing, across workers too.
 *
 * @param <K> equal for calls that would do the same thing
 */
final class LaunchQueue<K> implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(LaunchQueue.class);

  /** Calls in a row that found Temporal or the store down, and the last of them. */
  private record Outage(int failures, long lastNanos, Handling last) {}

  private final int width;
  private final int capacity;
  private final ExecutorService threads;
  private final Map<K, CompletableFuture<Handling>> pending = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable Outage> outage = new AtomicReference<>();

  LaunchQueue(int width, int capacity) {
    this.width = width;
    this.capacity = capacity;
    this.threads =
        Executors.newFixedThreadPool(
            width, new ThreadFactoryBuilder().setNameFormat("intake-%d").setDaemon(true).build());
  }

  /** The result always completes normally. */
  CompletableFuture<Handling> submit(K key, Supplier<Handling> call) {
    if (pending.size() >= capacity) {
      return completedFuture(unavailable("too many alerts are waiting to be handled"));
    }
    CompletableFuture<Handling> result = new CompletableFuture<>();
    CompletableFuture<Handling> earlier = pending.putIfAbsent(key, result);
    if (earlier != null) {
      return earlier.thenApply(Handling::forDuplicate);
    }
    long queuedNanos = System.nanoTime();
    try {
      threads.execute(() -> finish(key, result, attempt(call, queuedNanos)));
    } catch (RejectedExecutionException e) {
      finish(key, result, unavailable("this worker is shutting down"));
    }
    return result;
  }

  private void finish(K key, CompletableFuture<Handling> result, Handling handling) {
    pending.remove(key);
    result.complete(handling);
  }

  private Handling attempt(Supplier<Handling> call, long queuedNanos) {
    Outage known = outage.get();
    if (known != null && known.failures() >= width && known.lastNanos() - queuedNanos > 0) {
      // Otherwise a long queue would sit through the same time-out once for each alert.
      return known.last();
    }
    try {
      Handling handling = call.get();
      outage.updateAndGet(before -> after(before, handling));
      return handling;
    } catch (RuntimeException e) {
      LOG.error("An alert could not be handled", e);
      return unavailable("an unforeseen error; see the worker's log");
    }
  }

  private static @Nullable Outage after(@Nullable Outage before, Handling handling) {
    if (handling.disposition() != Disposition.UNAVAILABLE) {
      return null;
    }
    return new Outage(before == null ? 1 : before.failures() + 1, System.nanoTime(), handling);
  }

  private static Handling unavailable(String reason) {
    return Handling.because(Disposition.UNAVAILABLE, reason);
  }

  @Override
  public void close() {
    threads.shutdown();
  }
}
