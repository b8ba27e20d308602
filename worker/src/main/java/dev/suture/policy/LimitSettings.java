package dev.suture.policy;

import static java.util.Objects.requireNonNullElse;

import dev.suture.ledger.Limits;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A {@code limits} block. A key or a kind of check that is left out keeps its earlier value. */
public record LimitSettings(
    @Nullable Integer attempts,
    @Nullable Duration renewal,
    @Nullable Duration siteWorker,
    Map<String, Duration> deadlines) {

  public LimitSettings {
    Bounds.atLeastOne("attempts", attempts);
    Bounds.positive("renewal", renewal);
    Bounds.positive("siteWorker", siteWorker);
    deadlines.forEach(
        (kind, deadline) ->
            Bounds.positive(
                "the deadline of " + kind, requireNonNullElse(deadline, Duration.ZERO)));
  }

  Limits over(Limits earlier) {
    Map<String, Duration> merged = new TreeMap<>(earlier.deadlines());
    merged.putAll(deadlines);
    return new Limits(
        requireNonNullElse(attempts, earlier.attempts()),
        requireNonNullElse(renewal, earlier.renewal()),
        requireNonNullElse(siteWorker, earlier.siteWorker()),
        merged);
  }
}
