package dev.suture.bookkeeping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.ledger.Claim;
import org.junit.jupiter.api.Test;

class CrowdTest {
  private final Crowd crowd = new Crowd();

  @Test
  void countsEachRunOnceAndOnlyThoseThatWaitForTheSameThing() {
    crowd.join(claim("a", "prod"), "a slot");
    crowd.join(claim("b", "prod"), "a lock");
    crowd.join(claim("c", "test"), "a slot");

    assertThat(crowd.join(claim("d", "prod"), "a slot")).isEqualTo(2);
    assertThat(crowd.join(claim("d", "prod"), "a slot")).isEqualTo(2);
    crowd.leave(claim("a", "prod"));
    assertThat(crowd.join(claim("d", "prod"), "a slot")).isEqualTo(1);
  }

  @Test
  void aCrowdStretchesTheDelayButNeverPastFifteenSeconds() {
    assertThat(Admissions.delayAfter(1, 1).toMillis()).isBetween(100L, 200L);
    assertThat(Admissions.delayAfter(1, 40).toMillis()).isBetween(2_000L, 4_000L);
    assertThat(Admissions.delayAfter(1, 5_000).toMillis()).isBetween(7_500L, 15_000L);
  }

  private static Claim claim(String run, String target) {
    return new Claim(run, "harbor-tls-label", target, "lock-" + run);
  }
}
