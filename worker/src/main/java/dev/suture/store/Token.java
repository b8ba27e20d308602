package dev.suture.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An API token as it is stored: only the hash of its secret is. */
public record Token(
    String id,
    String user,
    String hash,
    Instant createdAt,
    @Nullable Instant expiresAt,
    @Nullable Instant revokedAt) {

  public boolean validAt(Instant time) {
    return revokedAt == null && (expiresAt == null || time.isBefore(expiresAt));
  }
}
