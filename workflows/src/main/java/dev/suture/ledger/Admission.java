package dev.suture.ledger;

import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link Claim}.
 *
 * @param heldFor what the run must wait for, as a phrase that follows "Waiting for"; null when it
 *     is admitted
 */
public record Admission(@Nullable String heldFor) {
  public static final Admission GRANTED = new Admission(null);
}
