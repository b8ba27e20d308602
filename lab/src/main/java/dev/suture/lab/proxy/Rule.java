package dev.suture.lab.proxy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A fault that the proxy injects into matching requests, until it is released. */
public final class Rule implements AutoCloseable {
  private static final Duration HIT_LIMIT = Duration.ofMinutes(3);

  sealed interface Fault {}

  record Hold() implements Fault {}

  record HoldReply() implements Fault {}

  record DropReply() implements Fault {}

  record Answer(int status, String body) implements Fault {}

  private final Predicate<Request> matcher;
  private final Fault fault;
  private final int limit;
  private final CompletableFuture<Request> firstHit = new CompletableFuture<>();
  private final CompletableFuture<Boolean> forwardHeld = new CompletableFuture<>();
  private volatile boolean answered;
  private int hits;

  Rule(Predicate<Request> matcher, Fault fault, int limit) {
    this.matcher = matcher;
    this.fault = fault;
    this.limit = limit;
  }

  /** Waits until the fault has struck. For a fault in the reply, the upstream has then answered. */
  public Request awaitHit() {
    return firstHit.copy().orTimeout(HIT_LIMIT.toSeconds(), TimeUnit.SECONDS).join();
  }

  /** Whether {@link #awaitHit} would return at once. */
  public boolean hasStruck() {
    return firstHit.isDone();
  }

  /** Whether the upstream has answered a request that this rule passed on. */
  public boolean wasAnswered() {
    return answered;
  }

  public synchronized int hits() {
    return hits;
  }

  /** Ends the rule. What it holds goes on, even if its sender has given up or died. */
  public void release() {
    forwardHeld.complete(true);
  }

  /** Ends the rule. What it holds is lost, with its connection. */
  public void discard() {
    forwardHeld.complete(false);
  }

  @Override
  public void close() {
    release();
  }

  Fault fault() {
    return fault;
  }

  synchronized boolean claims(Request request) {
    boolean claimed = !forwardHeld.isDone() && hits < limit && matcher.test(request);
    if (claimed) {
      hits++;
    }
    return claimed;
  }

  void answered() {
    answered = true;
  }

  void struck(Request request) {
    firstHit.complete(request);
  }

  /** Blocks until the rule ends, and says whether to go on. */
  boolean awaitEnd() {
    return forwardHeld.join();
  }
}
