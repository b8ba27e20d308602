package dev.suture.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A client that keeps its cookie, even one that it is told to drop, and follows no redirect. */
final class Visitor {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final Pattern CSRF = Pattern.compile("name=\"csrf\" value=\"([^\"]+)\"");

  private final String url;
  private final Map<String, String> headers = new HashMap<>();

  Visitor(String url) {
    this.url = url;
  }

  @CanIgnoreReturnValue
  Visitor sending(String header, String value) {
    headers.put(header, value);
    return this;
  }

  @CanIgnoreReturnValue
  HttpResponse<String> signIn(String token) {
    HttpResponse<String> response = post("/sign-in", Map.of("token", token));
    response
        .headers()
        .firstValue("Set-Cookie")
        .ifPresent(cookie -> sending("Cookie", cookie.split(";", 2)[0]));
    return response;
  }

  String page(String path) {
    HttpResponse<String> response = get(path);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.body();
  }

  String csrf() {
    Matcher field = CSRF.matcher(page("/runbooks"));
    assertThat(field.find()).isTrue();
    return field.group(1);
  }

  /** Posts as a form of this session would. */
  @CanIgnoreReturnValue
  HttpResponse<String> submit(String path, Map<String, String> fields) {
    Map<String, String> all = new HashMap<>(fields);
    all.put("csrf", csrf());
    return post(path, all);
  }

  HttpResponse<String> get(String path) {
    return send("GET", path, "");
  }

  HttpResponse<String> post(String path, Map<String, String> fields) {
    String body =
        fields.entrySet().stream()
            .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
            .collect(joining("&"));
    return send("POST", path, body);
  }

  HttpResponse<String> send(String method, String path, String body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .method(method, BodyPublishers.ofString(body));
    headers.forEach(request::header);
    return HTTP.sendAsync(request.build(), BodyHandlers.ofString()).join();
  }
}
