package dev.suture.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class SweepPaceTest {
  private static final Duration TICK = Duration.ofSeconds(10);

  private long nanos;
  private int sweeps;

  @Test
  void aFewHundredRunsAreSweptAtEveryTickAndTenThousandEveryTwoMinutes() {
    assertThat(sweepsInTenMinutes(pace(800))).isEqualTo(60);
    assertThat(sweepsInTenMinutes(pace(10_000))).isEqualTo(5);
  }

  @Test
  void aSweepThatFailsIsNotRepeatedSooner() {
    SweepPace pace = pace(10_000);
    assertThatThrownBy(
            () ->
                pace.runIfDue(
                    () -> {
                      throw new TemporalUnavailableException("no answer");
                    }))
        .isInstanceOf(TemporalUnavailableException.class);

    assertThat(sweepsInTenMinutes(pace)).isEqualTo(4);
  }

  private SweepPace pace(int openRuns) {
    return new SweepPace(() -> openRuns, () -> nanos);
  }

  private int sweepsInTenMinutes(SweepPace pace) {
    sweeps = 0;
    for (int tick = 0; tick < 60; tick++) {
      pace.runIfDue(() -> sweeps++);
      nanos += TICK.toNanos();
    }
    return sweeps;
  }
}
