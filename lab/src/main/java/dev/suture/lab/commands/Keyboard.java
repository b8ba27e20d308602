package dev.suture.lab.commands;

import dev.suture.cli.Terminal;
import dev.suture.lab.cluster.Pace;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Asks without blocking, since the answer may be given in a browser instead. */
final class Keyboard {
  private static final Duration POLL = Duration.ofMillis(100);

  private final Terminal terminal;
  private CompletableFuture<Optional<String>> answer =
      CompletableFuture.completedFuture(Optional.empty());

  Keyboard(Terminal terminal) {
    this.terminal = terminal;
  }

  /** A late answer to the previous question is dropped, never taken for an answer to this one. */
  void ask(String prompt) {
    if (answer.isDone()) {
      answer = CompletableFuture.supplyAsync(() -> terminal.ask(prompt), Keyboard::inBackground);
    } else {
      terminal.progress(prompt);
    }
  }

  boolean hasAnswer() {
    return answer.isDone();
  }

  /** Empty if the input has ended. */
  Optional<String> awaitAnswer() {
    while (!hasAnswer()) {
      Pace.DEMO.sleep(POLL);
    }
    return answer.join();
  }

  private static void inBackground(Runnable read) {
    Thread thread = new Thread(read, "keyboard");
    thread.setDaemon(true);
    thread.start();
  }
}
