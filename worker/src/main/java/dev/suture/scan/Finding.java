package dev.suture.scan;

import dev.suture.plan.Evidence;
import dev.suture.plan.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A subject that has a runbook's fault, or that could not be diagnosed.
 *
 * @param subject empty for a runbook that has one subject per target
 * @param parameters what a run for this subject takes
 * @param seenAt when it was last read from the target
 */
public record Finding(
    String subject,
    Map<String, String> parameters,
    Verdict verdict,
    String reason,
    List<Evidence> evidence,
    Instant seenAt) {}
