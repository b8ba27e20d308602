package dev.suture.lab.bosh;

import dev.suture.lab.cluster.Pace;

/** Keeps background work at one point for as long as a test needs it there. */
public final class Brake {
  private volatile boolean on;
  private volatile boolean holding;

  public void apply() {
    holding = false;
    on = true;
  }

  /** Returns once some work has stopped here. */
  public void awaitHold() {
    Pace.await("work to reach the brake", () -> holding);
  }

  public void release() {
    on = false;
  }

  void pass() {
    holding = on;
    Pace.await("the brake to be released", () -> !on);
  }
}
