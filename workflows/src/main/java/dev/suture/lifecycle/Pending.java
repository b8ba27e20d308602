package dev.suture.lifecycle;

import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A timer or an activity that the run may stop waiting for. Closing it cancels it if need be. */
record Pending<T>(Promise<T> promise, CancellationScope scope) implements AutoCloseable {
  static <T> Pending<T> start(Supplier<Promise<T>> work) {
    List<Promise<T>> started = new ArrayList<>();
    CancellationScope scope = Workflow.newCancellationScope(() -> started.add(work.get()));
    scope.run();
    return new Pending<>(started.get(0), scope);
  }

  boolean done() {
    return promise.isCompleted();
  }

  @Override
  public void close() {
    if (!done()) {
      // Reading the failure keeps the SDK from logging the cancellation as an unhandled one.
      promise.handle((result, cancelled) -> result);
      scope.cancel();
    }
  }
}
