package dev.suture.lab.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;

/** Sends the signals that Java cannot. */
public final class Signals {
  private Signals() {}

  public static void send(String name, ProcessHandle process) {
    try {
      Process kill =
          new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start();
      assertThat(kill.onExit().join().exitValue()).as("the exit code of kill").isZero();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
