package dev.suture.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.suture.console.Sessions.Session;
import dev.suture.console.view.Frame;
import dev.suture.http.ApiException;
import dev.suture.http.Login;
import dev.suture.identity.Authenticator;
import dev.suture.identity.Role;
import dev.suture.identity.User;
import dev.suture.text.Sha256;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Signs browsers in and out. The session's token is authenticated again on every request, so a
 * revocation or a change of roles holds at once.
 */
final class SessionLogin implements Login {
  private static final String VISITOR = "suture.visitor";

  /** No second slash and no backslash, which browsers read as the start of another host. */
  private static final Pattern OWN_PATH = Pattern.compile("/[a-z][\\w/?&=%.+*:-]{0,1000}");

  private final Authenticator authenticator;
  private final Supplier<Links> links;
  private final Clock clock;
  private final Sessions sessions;
  private final SessionCookie cookie;

  private record Visitor(String name, String csrf) {}

  SessionLogin(Authenticator authenticator, Supplier<Links> links, Clock clock) {
    this.authenticator = authenticator;
    this.links = links;
    this.clock = clock;
    this.sessions = new Sessions(clock);
    this.cookie = new SessionCookie(links);
  }

  @Override
  public Optional<User> identify(Context context) {
    Optional<Session> session = cookie.read(context).flatMap(sessions::find);
    if (session.isEmpty()) {
      return Optional.empty();
    }
    Optional<User> user = authenticator.authenticateHash(session.get().tokenHash());
    user.ifPresent(
        known -> context.attribute(VISITOR, new Visitor(known.name(), session.get().csrf())));
    return user;
  }

  /** A form is never sent again after signing in; its sender comes back to the run's page. */
  @Override
  public void challenge(Context context) {
    String next = context.path();
    if (!context.method().equals(HandlerType.GET)) {
      next = next.startsWith("/runs/") ? next.substring(0, next.lastIndexOf('/')) : "/";
    } else if (context.queryString() != null) {
      next += "?" + context.queryString();
    }
    String query = next.equals("/") ? "" : "?next=" + URLEncoder.encode(next, UTF_8);
    Html.redirect(context, "/sign-in" + query);
  }

  @Override
  public void explain(Context context, RuntimeException failure) {
    Problem problem = Problem.of(failure);
    context.status(problem.status());
    Html.send(context, "problem", Map.of("frame", frame(context), "problem", problem.message()));
  }

  void showSignIn(Context context) {
    showSignIn(context, requireNonNullElse(context.queryParam("next"), "/"), "");
  }

  void signIn(Context context) {
    String next = "/";
    try {
      Form form = Form.read(context, links.get());
      next = form.text("next");
      open(context, Sha256.hex(form.text("token")));
      Html.redirect(context, OWN_PATH.matcher(next).matches() ? next : "/");
    } catch (RuntimeException e) {
      Problem problem = Problem.of(e);
      context.status(problem.status());
      showSignIn(context, next, problem.message());
    }
  }

  void signOut(Context context) {
    cookie.read(context).ifPresent(sessions::close);
    cookie.clear(context);
    Html.redirect(context, "/sign-in");
  }

  /** The form of an identified request, provided that a page of its own session made it. */
  Form form(Context context) {
    Form form = Form.read(context, links.get());
    Visitor visitor = requireNonNull(context.attribute(VISITOR));
    if (!MessageDigest.isEqual(visitor.csrf.getBytes(UTF_8), form.text("csrf").getBytes(UTF_8))) {
      throw new ApiException(
          403, "this form is from another session, so nothing was done; load the page again");
    }
    return form;
  }

  Frame frame(Context context) {
    Visitor visitor = requireNonNullElse(context.attribute(VISITOR), new Visitor("", ""));
    return new Frame(visitor.name, visitor.csrf, context.path(), clock.instant());
  }

  private void open(Context context, String tokenHash) {
    User user =
        authenticator
            .authenticateHash(tokenHash)
            .orElseThrow(() -> new ApiException(401, "that token is unknown, expired or revoked"));
    if (!user.canSomewhere(Role.VIEWER)) {
      throw new ApiException(403, "the console needs the viewer role, and that token has none");
    }
    cookie.read(context).ifPresent(sessions::close);
    cookie.write(context, sessions.open(tokenHash));
  }

  private void showSignIn(Context context, String next, String problem) {
    Html.send(context, "signIn", Map.of("frame", frame(context), "next", next, "problem", problem));
  }
}
