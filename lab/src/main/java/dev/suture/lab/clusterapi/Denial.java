package dev.suture.lab.clusterapi;

/** An admission webhook says no. */
final class Denial extends Exception {
  private static final long serialVersionUID = 1L;

  Denial(String message) {
    super(message);
  }
}
