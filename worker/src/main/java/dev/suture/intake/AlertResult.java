package dev.suture.intake;

import org.jspecify.annotations.Nullable;

/** One alert's line in the reply to a webhook. */
record AlertResult(
    String alertname,
    Disposition disposition,
    @Nullable String run,
    @Nullable String runbook,
    @Nullable String target,
    @Nullable String reason) {

  static AlertResult of(Alert alert, @Nullable Destination destination, Handling handling) {
    return new AlertResult(
        alert.name(),
        handling.disposition(),
        handling.run(),
        destination == null ? null : destination.runbook().name(),
        destination == null ? null : destination.target(),
        handling.reason());
  }
}
