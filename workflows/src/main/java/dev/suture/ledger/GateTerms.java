package dev.suture.ledger;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The policy for one gate.
 *
 * @param remindEvery null for no reminders
 * @param autoApproval the rule that approves this stage with no person, if one does
 */
public record GateTerms(
    Duration expiry,
    @Nullable Duration remindEvery,
    int quorum,
    boolean verifiedOnly,
    @Nullable String autoApproval) {

  public static final GateTerms DEFAULT = new GateTerms(Duration.ofHours(24), null, 1, false, null);
}
