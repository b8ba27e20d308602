package dev.suture.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.identity.Authenticator;
import dev.suture.identity.User;
import io.javalin.http.Context;
import io.javalin.http.Header;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;

/**
 * A token in the {@code Authorization} header.
 *
 * @param basic also accept the token as the password of its user. Browsers repeat such credentials
 *     unasked, so this is only for senders of alerts, and a challenge never offers it.
 */
record TokenLogin(Authenticator authenticator, boolean basic) implements Login {
  @Override
  public Optional<User> identify(Context context) {
    String header = context.header(Header.AUTHORIZATION);
    String[] parts = header == null ? new String[0] : header.strip().split(" +", 2);
    if (parts.length != 2) {
      return Optional.empty();
    }
    return switch (parts[0].toLowerCase(Locale.ROOT)) {
      case "bearer" -> authenticator.authenticate(parts[1]);
      case "basic" -> basic ? fromPassword(parts[1]) : Optional.empty();
      default -> Optional.empty();
    };
  }

  private Optional<User> fromPassword(String encoded) {
    String[] pair;
    try {
      pair = new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2);
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
    if (pair.length != 2) {
      return Optional.empty();
    }
    return authenticator.authenticate(pair[1]).filter(user -> user.name().equals(pair[0]));
  }

  @Override
  public void challenge(Context context) {
    context.header(Header.WWW_AUTHENTICATE, "Bearer realm=\"suture\"");
    Replies.error(context, 401, "the token is missing, unknown, expired or revoked");
  }
}
