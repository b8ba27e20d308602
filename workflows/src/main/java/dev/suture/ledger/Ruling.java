package dev.suture.ledger;

import dev.suture.run.Decision;
import org.jspecify.annotations.Nullable;

/**
 * Whether a ballot counts.
 *
 * @param decision null if it does not
 * @param refusal why it does not, or empty
 * @param quorum the approvals that the current policy asks for
 */
public record Ruling(@Nullable Decision decision, String refusal, int quorum) {
  public static Ruling counted(Decision decision, int quorum) {
    return new Ruling(decision, "", quorum);
  }

  public static Ruling refused(String why) {
    return new Ruling(null, why, 0);
  }
}
