package dev.suture.bosh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.json.Json;
import java.util.List;
import java.util.Optional;

/** The Director's runtime configs. There is no way here to replace one unseen. */
public final class RuntimeConfigs {
  private static final Call LIST = Call.get("configs").with("type", "runtime");
  private static final int NO_SUCH_CONFIG = 440_012;

  private final Session session;

  RuntimeConfigs(Session session) {
    this.session = session;
  }

  /** The current version of each. */
  public List<RuntimeConfig> all() {
    return list(LIST.with("latest", "true"));
  }

  public Optional<RuntimeConfig> current(String name) {
    return list(LIST.with("name", name).with("latest", "true")).stream().findFirst();
  }

  /** Every version, newest first. */
  public List<RuntimeConfig> history(String name) {
    return list(LIST.with("name", name).with("latest", "false"));
  }

  /** Fails as {@code BUSY} if the name is taken. */
  public RuntimeConfig create(String name, String yaml) {
    return save(name, yaml, "0");
  }

  /** Adds a version on top of this one. Fails as {@code BUSY} if it is no longer the newest. */
  public RuntimeConfig supersede(RuntimeConfig version, String yaml) {
    return save(version.name(), yaml, version.id());
  }

  private RuntimeConfig save(String name, String yaml, String expectedLatestId) {
    ObjectNode body = Json.object().put("type", "runtime").put("name", name).put("content", yaml);
    body.put("expected_latest_id", expectedLatestId);
    return RuntimeConfig.of(session.send(Call.of("POST", "configs").json(body)).json());
  }

  /** Deletes this version alone, so one that somebody has just added survives. Gone is done. */
  public Reply delete(RuntimeConfig version) {
    Reply reply = session.send(Call.of("DELETE", "configs", version.id()));
    return reply.code() == NO_SUCH_CONFIG ? reply : reply.requireOk();
  }

  private List<RuntimeConfig> list(Call call) {
    return session.send(call).json().valueStream().map(RuntimeConfig::of).toList();
  }
}
