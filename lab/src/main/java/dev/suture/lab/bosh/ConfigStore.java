package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Director's runtime configs: versions under a name, parsed and written out again. */
public final class ConfigStore {
  private static final DateTimeFormatter RUBY_TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss 'UTC'").withZone(ZoneOffset.UTC);
  private static final Pattern TEAM_ADMIN = Pattern.compile("bosh\\.teams\\.(.+)\\.admin");

  private final List<Config> newestFirst = new ArrayList<>();
  private final DirectorFront front;
  private final Journal journal;
  private int lastId = 10;

  public record Config(
      int id, String name, String content, @Nullable String team, Instant created) {
    public ObjectNode tree() {
      return Json.yaml(content);
    }

    public boolean isEmpty() {
      return tree().valueStream().allMatch(section -> section.isArray() && section.isEmpty());
    }
  }

  ConfigStore(DirectorFront front, Journal journal) {
    this.front = front;
    this.journal = journal;
    front.read("/configs", this::list);
    front.read("/configs/*", exchange -> Answer.json(200, json(byId(exchange))));
    front.admin("POST", "/configs", this::create);
    front.admin("DELETE", "/configs", this::deleteByName);
    front.admin("DELETE", "/configs/*", this::deleteById);
    front.read("/runtime_configs", this::listOldStyle);
    front.admin("POST", "/runtime_configs", this::createOldStyle);
  }

  /** Saves a config as an operator would. It is not journalled, and neither is {@link #delete}. */
  public Config save(String name, String yaml) {
    return save(name, yaml, null);
  }

  public synchronized Config save(String name, String yaml, @Nullable String team) {
    String content = rewrite(yaml);
    Optional<Config> same = current(name).filter(config -> config.content().equals(content));
    if (same.isEmpty()) {
      newestFirst.add(0, new Config(++lastId, name, content, team, Instant.now()));
    }
    return same.orElse(newestFirst.get(0));
  }

  public synchronized boolean delete(String name) {
    return newestFirst.removeIf(config -> config.name().equals(name));
  }

  /** Every version of every name, newest first. */
  public synchronized List<Config> versions() {
    return List.copyOf(newestFirst);
  }

  public Optional<Config> current(String name) {
    return versions().stream().filter(config -> config.name().equals(name)).findFirst();
  }

  synchronized List<Config> allCurrent() {
    return newestFirst.stream().filter(this::isCurrent).toList();
  }

  private static String rewrite(String yaml) {
    try {
      ObjectNode tree = Json.yaml(yaml);
      for (JsonNode release : tree.path("releases")) {
        ((ObjectNode) release).put("version", release.path("version").asText());
      }
      return Json.toYaml(tree);
    } catch (IllegalArgumentException e) {
      throw new BoshError(400, 440_011, "Config must be valid YAML");
    }
  }

  private synchronized Answer list(Exchange exchange) {
    String name = exchange.parameter("name");
    boolean runtime = List.of("", "runtime").contains(exchange.parameter("type"));
    int perName = exchange.parameter("latest").equals("false") ? Integer.MAX_VALUE : 1;
    String limit = exchange.parameter("limit");
    int most = limit.isEmpty() ? perName : Integer.parseInt(limit);
    Map<String, Integer> seen = new HashMap<>();
    List<JsonNode> listed = new ArrayList<>();
    for (Config config : newestFirst) {
      boolean wanted = runtime && (name.isEmpty() || name.equals(config.name()));
      if (wanted && seen.merge(config.name(), 1, Integer::sum) <= most) {
        listed.add(json(config));
      }
    }
    return Answer.list(listed.stream());
  }

  private synchronized Answer create(Exchange exchange) {
    if (!exchange.hasType("application/json")) {
      return Answer.noRoute(exchange.path());
    }
    JsonNode request = exchange.json();
    String name = request.path("name").asText();
    if (name.isEmpty() || !request.path("type").asText().equals("runtime")) {
      throw new BoshError(
          400, 440_010, "A name is required, and the lab keeps only runtime configs");
    }
    String latest = String.valueOf(current(name).map(Config::id).orElse(0));
    String expected = request.path("expected_latest_id").asText(latest);
    if (!expected.equals(latest)) {
      ObjectNode stale = Json.object().put("latest_id", latest).put("expected_latest_id", expected);
      return Answer.json(
          412, stale.put("description", "Latest Id does not match expected latest id"));
    }
    return Answer.json(201, json(saveFor(exchange, name, request.path("content").asText())));
  }

  private Config saveFor(Exchange exchange, String name, String yaml) {
    String team =
        front.caller(exchange).stream()
            .flatMap(client -> client.scopes().stream())
            .map(TEAM_ADMIN::matcher)
            .filter(Matcher::matches)
            .map(scope -> scope.group(1))
            .findFirst()
            .orElse(null);
    Config saved = save(name, yaml, team);
    journal.add(
        saved.isEmpty() ? Journal.Action.SAVE_EMPTY_CONFIG : Journal.Action.SAVE_CONFIG, name);
    return saved;
  }

  private Answer deleteByName(Exchange exchange) {
    if (!delete(exchange.parameter("name"))) {
      return Answer.text(404, "");
    }
    journal.add(Journal.Action.DELETE_CONFIG, exchange.parameter("name"));
    return Answer.text(204, "");
  }

  private synchronized Answer deleteById(Exchange exchange) {
    Config config = byId(exchange);
    newestFirst.remove(config);
    journal.add(Journal.Action.DELETE_CONFIG, config.name());
    return Answer.text(204, "");
  }

  private Answer listOldStyle(Exchange exchange) {
    if (exchange.parameter("limit").isEmpty()) {
      return Answer.text(400, "limit is required");
    }
    return Answer.list(
        current(oldStyleName(exchange)).stream()
            .map(
                config ->
                    Json.object()
                        .put("properties", config.content())
                        .put("created_at", RUBY_TIME.format(config.created()))));
  }

  private Answer createOldStyle(Exchange exchange) {
    if (!exchange.hasType("text/yaml")) {
      return Answer.noRoute(exchange.path());
    }
    saveFor(exchange, oldStyleName(exchange), exchange.text());
    return Answer.text(201, "");
  }

  private static String oldStyleName(Exchange exchange) {
    return exchange.parameter("name").isEmpty() ? "default" : exchange.parameter("name");
  }

  private Config byId(Exchange exchange) {
    return versions().stream()
        .filter(config -> String.valueOf(config.id()).equals(exchange.capture()))
        .findFirst()
        .orElseThrow(
            () -> new BoshError(404, 440_012, "Config " + exchange.capture() + " not found"));
  }

  private boolean isCurrent(Config config) {
    return current(config.name()).equals(Optional.of(config));
  }

  private JsonNode json(Config config) {
    ObjectNode json = Json.object().put("id", String.valueOf(config.id())).put("type", "runtime");
    json.put("name", config.name()).put("content", config.content()).put("team", config.team());
    return json.put("created_at", RUBY_TIME.format(config.created()))
        .put("current", isCurrent(config));
  }
}
