package dev.suture.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.http.Replies;
import dev.suture.http.Router;
import dev.suture.identity.Authenticator;
import dev.suture.identity.Role;
import dev.suture.identity.Tokens;
import dev.suture.identity.User;
import dev.suture.json.Json;
import dev.suture.report.Times;
import dev.suture.store.Store;
import dev.suture.store.Token;
import dev.suture.text.BadInputException;
import dev.suture.text.Sha256;
import io.javalin.http.Context;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Issued tokens. A token can be for any user, so only an admin of every target manages them. */
final class TokensApi {
  private final Store store;
  private final Authenticator authenticator;
  private final Clock clock;

  TokensApi(Store store, Authenticator authenticator, Clock clock) {
    this.store = store;
    this.authenticator = authenticator;
    this.clock = clock;
  }

  void addTo(Router router) {
    router.get("/api/v1/tokens", Role.ADMIN, everywhere(router, this::list));
    router.post("/api/v1/tokens", Role.ADMIN, everywhere(router, this::create));
    router.delete("/api/v1/tokens/{token}", Role.ADMIN, everywhere(router, this::revoke));
  }

  private static Router.Action everywhere(Router router, Router.Action action) {
    return (context, user) -> {
      router.requireEverywhere(user, Role.ADMIN, "manage tokens");
      action.handle(context, user);
    };
  }

  private void list(Context context, User admin) {
    Replies.json(context, 200, store.tokens().list().stream().map(this::withoutHash).toList());
  }

  private void create(Context context, User admin) {
    Body body = Body.of(context, "user", "expiresIn");
    String user = body.required("user");
    List<String> names = authenticator.users().stream().map(User::name).toList();
    if (!names.contains(user)) {
      throw BadInputException.unknown("user", user, names);
    }
    Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
    Instant expiry = body.optional("expiresIn").map(Times::duration).map(now::plus).orElse(null);
    if (now.equals(expiry)) {
      throw new BadInputException("a token must last longer than no time at all");
    }
    String secret = Tokens.newSecret();
    Token token = new Token(Tokens.newId(), user, Sha256.hex(secret), now, expiry, null);
    store.tokens().create(token, admin.name());
    Replies.json(context, 201, withoutHash(token).put("token", secret));
  }

  private void revoke(Context context, User admin) {
    Token revoked = store.tokens().revoke(context.pathParam("token"), admin.name());
    Replies.json(context, 200, withoutHash(revoked));
  }

  private ObjectNode withoutHash(Token token) {
    ObjectNode json = (ObjectNode) Json.tree(token);
    json.remove("hash");
    return json.put("valid", token.validAt(clock.instant()));
  }
}
