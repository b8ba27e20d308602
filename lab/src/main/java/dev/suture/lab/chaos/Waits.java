package dev.suture.lab.chaos;

import com.google.common.primitives.Longs;
import dev.suture.lab.cluster.Pace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** Waiting, and working side by side. An interrupt ends both with a cancellation. */
final class Waits {
  private static final long SHORTEST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 1_000;

  private Waits() {}

  /**
   * Returns whether the condition came true in time. The pauses grow with the wait, or polling
   * would take the CPU from the runs that are waited for.
   */
  static boolean until(Duration limit, BooleanSupplier condition) {
    Instant start = Instant.now();
    while (!condition.getAsBoolean()) {
      Duration waited = Duration.between(start, Instant.now());
      if (waited.compareTo(limit) > 0) {
        return false;
      }
      long tenth = waited.toMillis() / 10;
      sleep(
          Duration.ofMillis(
              Longs.constrainToRange(tenth, SHORTEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS)));
    }
    return true;
  }

  static void sleep(Duration time) {
    Pace.DEMO.sleep(time);
  }

  /** Gives each item a thread, and returns the results in the items' order. */
  static <T, R> List<R> mapTogether(Collection<T> items, Function<T, R> work) {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Callable<R>> tasks =
          items.stream().<Callable<R>>map(item -> () -> work.apply(item)).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> task : threads.invokeAll(tasks)) {
        results.add(task.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The chaos run was interrupted");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      threads.shutdownNow();
    }
  }

  static <T> void together(Collection<T> items, Consumer<T> work) {
    mapTogether(
        items,
        item -> {
          work.accept(item);
          return item;
        });
  }
}
