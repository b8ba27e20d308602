package dev.suture.cli.local;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.slf4j.LoggerFactory;

/** Hears SIGTERM or Ctrl-C, and holds the process open until it is closed. */
final class StopRequest implements AutoCloseable {
  private static final Duration LONGEST_STOP = Duration.ofSeconds(60);

  private final CountDownLatch asked = new CountDownLatch(1);
  private final CountDownLatch stopped = new CountDownLatch(1);

  private StopRequest() {}

  static StopRequest listen() {
    StopRequest request = new StopRequest();
    Runtime.getRuntime().addShutdownHook(new Thread(request::hold, "stop"));
    return request;
  }

  /** An interrupt asks for a stop too, for a caller in the same process. */
  void await() {
    try {
      asked.await();
    } catch (InterruptedException e) {
      // The flag stays clear, so that stopping can wait for work in flight.
      asked.countDown();
    }
  }

  private void hold() {
    asked.countDown();
    if (!Uninterruptibles.awaitUninterruptibly(stopped, LONGEST_STOP)) {
      LoggerFactory.getLogger(StopRequest.class).warn("Gave up waiting for a clean stop");
    }
  }

  @Override
  public void close() {
    stopped.countDown();
  }
}
