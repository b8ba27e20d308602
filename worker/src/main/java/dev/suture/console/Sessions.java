package dev.suture.console;

import dev.suture.text.Sha256;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The signed-in browsers of this worker. A session holds a token's hash, never the token. */
final class Sessions {
  static final Duration LIFETIME = Duration.ofHours(12);

  /** Per token, so that nobody can fill the memory or push another's sessions out. */
  private static final int MOST_PER_TOKEN = 20;

  private static final SecureRandom RANDOM = new SecureRandom();

  private final Clock clock;

  /** Oldest first. The keys are hashes, so the time that a lookup takes gives no cookie away. */
  private final Map<String, Session> sessions = new LinkedHashMap<>();

  /** Every form of the session must carry {@code csrf}. */
  record Session(String tokenHash, String csrf, Instant expiresAt) {}

  Sessions(Clock clock) {
    this.clock = clock;
  }

  /** Returns the value for the cookie. */
  synchronized String open(String tokenHash) {
    sessions.values().removeIf(this::expired);
    List<Session> earlier =
        sessions.values().stream().filter(other -> other.tokenHash.equals(tokenHash)).toList();
    if (earlier.size() >= MOST_PER_TOKEN) {
      sessions.values().remove(earlier.get(0));
    }
    String cookie = secret();
    Session session = new Session(tokenHash, secret(), clock.instant().plus(LIFETIME));
    sessions.put(Sha256.hex(cookie), session);
    return cookie;
  }

  synchronized Optional<Session> find(String cookie) {
    return Optional.ofNullable(sessions.get(Sha256.hex(cookie))).filter(found -> !expired(found));
  }

  synchronized void close(String cookie) {
    sessions.remove(Sha256.hex(cookie));
  }

  private boolean expired(Session session) {
    return !clock.instant().isBefore(session.expiresAt);
  }

  private static String secret() {
    byte[] bytes = new byte[32];
    RANDOM.nextBytes(bytes);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
