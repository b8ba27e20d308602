package dev.suture.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.json.Json;
import io.javalin.http.Context;
import java.io.IOException;

/** Request bodies and JSON answers. */
public final class Replies {
  private Replies() {}

  public static void json(Context context, int status, Object value) {
    byte[] body = (Json.write(value) + "\n").getBytes(UTF_8);
    context.status(status).contentType("application/json").result(body);
  }

  public static void error(Context context, int status, String message) {
    json(context, status, Json.object().put("error", message));
  }

  /** Reads no more than the limit, whether or not the sender declared a length. */
  public static byte[] body(Context context, int maxBytes) {
    if (context.req().getContentLengthLong() > maxBytes) {
      throw tooLarge(maxBytes);
    }
    try {
      byte[] body = context.req().getInputStream().readNBytes(maxBytes + 1);
      if (body.length > maxBytes) {
        throw tooLarge(maxBytes);
      }
      return body;
    } catch (IOException e) {
      throw new ApiException(400, "the request's body was cut short");
    }
  }

  private static ApiException tooLarge(int maxBytes) {
    return new ApiException(413, "the request's body is over the limit of " + maxBytes + " bytes");
  }
}
