package dev.suture.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.http.Replies;
import dev.suture.http.Router;
import dev.suture.identity.Role;
import dev.suture.json.Json;
import dev.suture.store.Freeze;
import dev.suture.store.Store;
import io.javalin.http.Context;
import java.util.Optional;

/** The freeze, which holds new writes on every target. */
final class FreezeApi {
  private static final String PATH = "/api/v1/freeze";

  private final Store store;

  FreezeApi(Store store) {
    this.store = store;
  }

  void addTo(Router router) {
    router.get(PATH, Role.VIEWER, (context, user) -> reply(context));
    router.post(
        PATH,
        Role.OPERATOR,
        (context, user) -> {
          router.requireEverywhere(user, Role.OPERATOR, "freeze");
          String reason = Body.of(context, "reason").optional("reason").orElse("");
          store.freezes().freeze(user.name(), reason);
          reply(context);
        });
    router.delete(
        PATH,
        Role.OPERATOR,
        (context, user) -> {
          router.requireEverywhere(user, Role.OPERATOR, "unfreeze");
          store.freezes().unfreeze(user.name());
          reply(context);
        });
  }

  private void reply(Context context) {
    Optional<Freeze> freeze = store.freezes().current();
    ObjectNode reply = Json.object().put("frozen", freeze.isPresent());
    freeze.ifPresent(current -> reply.setAll((ObjectNode) Json.tree(current)));
    Replies.json(context, 200, reply);
  }
}
