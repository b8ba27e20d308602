package dev.suture.intake;

import static dev.suture.intake.Disposition.JOINED;
import static dev.suture.intake.Disposition.STARTED;
import static dev.suture.intake.Disposition.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LaunchQueueTest {
  private static final Handling NEW_RUN = new Handling(STARTED, "r1", null);
  private static final Handling DOWN = Handling.because(UNAVAILABLE, "Temporal is down");

  private final LaunchQueue<Integer> queue = new LaunchQueue<>(2, 50);
  private final CompletableFuture<Handling> answer = new CompletableFuture<>();
  private final AtomicInteger calls = new AtomicInteger();

  @AfterEach
  void stop() {
    queue.close();
  }

  @Test
  void duplicatesShareOneCallWhileItIsPending() {
    CompletableFuture<Handling> first = queue.submit(1, this::call);
    CompletableFuture<Handling> duplicate = queue.submit(1, this::call);
    answer.complete(NEW_RUN);

    assertThat(first.join()).isEqualTo(NEW_RUN);
    assertThat(duplicate.join()).isEqualTo(new Handling(JOINED, "r1", null));
    assertThat(calls).hasValue(1);

    queue.submit(1, this::call).join();
    assertThat(calls).hasValue(2);
  }

  @Test
  void aFullQueueSaysSoAndKeepsWhatItHas() {
    List<CompletableFuture<Handling>> queued = submit(50);

    assertThat(queue.submit(50, this::call).join().disposition()).isEqualTo(UNAVAILABLE);
    answer.complete(NEW_RUN);
    assertThat(queued).extracting(CompletableFuture::join).containsOnly(NEW_RUN);
  }

  @Test
  void anOutageFailsTheBacklogAtOnceButNotTheNextDelivery() {
    List<CompletableFuture<Handling>> queued = submit(50);
    answer.complete(DOWN);

    assertThat(queued).extracting(CompletableFuture::join).containsOnly(DOWN);
    assertThat(calls).hasValueLessThan(5);
    assertThat(queue.submit(1, () -> NEW_RUN).join()).isEqualTo(NEW_RUN);
  }

  private Handling call() {
    calls.incrementAndGet();
    return answer.join();
  }

  private List<CompletableFuture<Handling>> submit(int count) {
    return IntStream.range(0, count).mapToObj(key -> queue.submit(key, this::call)).toList();
  }
}
