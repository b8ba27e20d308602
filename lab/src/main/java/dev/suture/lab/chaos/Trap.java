package dev.suture.lab.chaos;

import dev.suture.lab.proxy.Request;

/** Stops a run at a moment, and keeps it there. */
interface Trap {
  boolean hasSprung();

  /** An empty request, unless one to the target is held. */
  default Request held() {
    return new Request("", "", "", "");
  }

  /** What is held goes on. */
  void release();

  /** What is held is lost. */
  void discard();

  /** A run stays at its gate by itself. */
  record AtGate() implements Trap {
    @Override
    public boolean hasSprung() {
      return true;
    }

    @Override
    public void release() {}

    @Override
    public void discard() {}
  }
}
