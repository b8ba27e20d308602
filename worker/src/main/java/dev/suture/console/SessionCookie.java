package dev.suture.console;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.SameSite;
import java.util.Optional;
import java.util.function.Supplier;

/** The cookie that names a session. */
final class SessionCookie {
  private static final String NAME = "suture-session";

  private final Supplier<Links> links;

  SessionCookie(Supplier<Links> links) {
    this.links = links;
  }

  Optional<String> read(Context context) {
    return Optional.ofNullable(context.cookie(name(context)));
  }

  void write(Context context, String value) {
    send(context, value, (int) Sessions.LIFETIME.toSeconds());
  }

  void clear(Context context) {
    send(context, "", 0);
  }

  /** Lax, not Strict, or a link in a notification would always lead to the sign-in page. */
  private void send(Context context, String value, int seconds) {
    Cookie cookie = new Cookie(name(context), value, "/", seconds, secure(context), true);
    cookie.setSameSite(SameSite.LAX);
    context.cookie(cookie);
  }

  /** The prefix stops a neighbouring host from planting a cookie. Browsers allow it only on TLS. */
  private String name(Context context) {
    return secure(context) ? "__Host-" + NAME : NAME;
  }

  /** Behind a proxy that ends TLS, only the public URL tells. */
  private boolean secure(Context context) {
    return context.req().isSecure() || links.get().publicUrl().startsWith("https:");
  }
}
