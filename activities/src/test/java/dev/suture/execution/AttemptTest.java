package dev.suture.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.suture.step.Heartbeat;
import dev.suture.step.Tally;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.activity.ActivityInfo;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AttemptTest {
  private final ScheduledExecutorService heartbeats = Executors.newSingleThreadScheduledExecutor();
  private final List<String> sent = new ArrayList<>();
  private volatile Heartbeat lastHeartbeat;
  private volatile boolean givenUp;

  @AfterEach
  void stopHeartbeats() {
    heartbeats.shutdownNow();
  }

  @Test
  void aTaskThatTimedOutOnItsWayWritesNothing() {
    givenUp = true;
    Attempt attempt = attempt(1);

    assertThatThrownBy(() -> attempt.write(() -> sent.add("create")))
        .hasMessageContaining("lost touch with Temporal");
    assertThat(sent).isEmpty();
  }

  @Test
  void aRetryAfterABusyAnswerIsInNoDoubt() {
    failToWrite(attempt(1), Trouble.BUSY);
    Attempt retry = attempt(2);
    retry.write(() -> sent.add("create"));

    assertThat(sent).containsExactly("create");
    assertThat(retry.earlierMayHaveWritten()).isFalse();
    assertThat(retry.tally().copyMayFollow()).isFalse();
  }

  @Test
  void noCopyFollowsAnUnansweredWriteThatTheRetryFindsInPlace() {
    failToWrite(attempt(1), Trouble.NO_ANSWER);
    Attempt retry = attempt(2);

    assertThat(retry.earlierMayHaveWritten()).isTrue();
    assertThat(retry.tally().copyMayFollow()).isFalse();
  }

  @Test
  void aCopyMayFollowAnUnansweredWriteThatHadToBeSentAgain() {
    failToWrite(attempt(1), Trouble.NO_ANSWER);
    Attempt retry = attempt(2);
    retry.write(() -> sent.add("create"));

    assertThat(retry.tally().copyMayFollow()).isTrue();
  }

  @Test
  void anAttemptThatDiedWithoutAWordMayHaveSentAnything() {
    failToWrite(attempt(1), Trouble.BUSY);

    assertThat(attempt(3).tally()).isEqualTo(new Tally(3, 1, 1));
  }

  private static void failToWrite(Attempt attempt, Trouble trouble) {
    TargetException failure = new TargetException(trouble, "it went wrong");
    assertThatThrownBy(
            () ->
                attempt.write(
                    () -> {
                      throw failure;
                    }))
        .isSameAs(failure);
    assertThat(attempt.fail(failure).getType()).isEqualTo(trouble.name());
  }

  private Attempt attempt(int number) {
    ActivityInfo info =
        fake(
            ActivityInfo.class,
            (method, arguments) ->
                switch (method) {
                  case "getAttempt" -> number;
                  case "getStartToCloseTimeout" -> Duration.ofMinutes(1);
                  default -> null;
                });
    ActivityExecutionContext context =
        fake(
            ActivityExecutionContext.class,
            (method, arguments) ->
                switch (method) {
                  case "getInfo" -> info;
                  case "getLastHeartbeatDetails" -> Optional.ofNullable(lastHeartbeat);
                  case "heartbeat" -> receive((Heartbeat) arguments[0]);
                  default -> throw new UnsupportedOperationException(method);
                });
    return new Attempt(context, heartbeat -> !givenUp, heartbeats);
  }

  private Heartbeat receive(Heartbeat heartbeat) {
    lastHeartbeat = heartbeat;
    return heartbeat;
  }

  private static <T> T fake(Class<T> type, BiFunction<String, Object[], Object> answer) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> answer.apply(method.getName(), arguments)));
  }
}
