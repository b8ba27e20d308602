package dev.suture.lab.commands;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Undoes a command's start-up, when the command ends or when a signal ends the process. On a signal
 * the command's own thread is interrupted and does the work, so nothing starts after the clean-up.
 */
public final class Teardown implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 30;

  private final Deque<Runnable> steps = new ConcurrentLinkedDeque<>();
  private final Thread owner = Thread.currentThread();
  private final Thread hook = new Thread(this::onSignal, "lab-teardown");
  private final CountDownLatch done = new CountDownLatch(1);
  private boolean closing;

  public Teardown() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Steps run newest first. */
  public void add(Runnable step) {
    steps.push(step);
  }

  /** Leaves everything running. */
  void dismiss() {
    steps.clear();
  }

  @Override
  public void close() {
    synchronized (this) {
      closing = true;
    }
    // The interrupt has done its job, and would now cut the clean-up short.
    Thread.interrupted();
    try {
      steps.forEach(Runnable::run);
    } finally {
      done.countDown();
    }
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // Returning would report the interrupt as a failure.
      LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS));
    }
  }

  private void onSignal() {
    synchronized (this) {
      if (!closing) {
        owner.interrupt();
      }
    }
    try {
      if (!done.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
