package dev.suture.http;

import dev.suture.identity.User;
import io.javalin.http.Context;
import java.util.Optional;

/** One way for a request to prove who sent it. */
public interface Login {
  Optional<User> identify(Context context);

  /** Answers a request that proved nothing. */
  void challenge(Context context);
}
