package dev.suture.bosh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/** A request, apart from its server and credentials. Its parts are escaped when it is sent. */
public record Call(
    String method, List<String> path, Map<String, String> query, @Nullable RequestBody body) {

  public static Call of(String method, String... path) {
    return new Call(method, List.of(path), Map.of(), null);
  }

  public static Call get(String... path) {
    return of("GET", path);
  }

  public Call with(String parameter, String value) {
    Map<String, String> more = new TreeMap<>(query);
    more.put(parameter, value);
    return new Call(method, path, more, body);
  }

  public Call json(JsonNode content) {
    return content("application/json", Json.write(content).getBytes(UTF_8));
  }

  Call content(String type, byte[] bytes) {
    return new Call(method, path, query, new SentOnce(MediaType.get(type), bytes));
  }

  HttpUrl url(HttpUrl base) {
    HttpUrl.Builder url = base.newBuilder();
    path.forEach(url::addPathSegment);
    query.forEach(url::addQueryParameter);
    return url.build();
  }

  /** OkHttp repeats a request after some answers, such as 503, unless its body is one-shot. */
  private static final class SentOnce extends RequestBody {
    private final MediaType type;
    private final byte[] bytes;

    SentOnce(MediaType type, byte[] bytes) {
      this.type = type;
      this.bytes = bytes;
    }

    @Override
    public MediaType contentType() {
      return type;
    }

    @Override
    public long contentLength() {
      return bytes.length;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      sink.write(bytes);
    }

    @Override
    public boolean isOneShot() {
      return true;
    }
  }
}
