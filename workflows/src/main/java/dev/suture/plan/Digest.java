package dev.suture.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.json.Json;
import dev.suture.text.Sha256;
import java.util.List;

/**
 * Names exactly what a gate approves. It covers the run, the gate's number, and what each change
 * and check does. Evidence and wording are left out, since they move without changing what is
 * written.
 *
 * <p>Waiting runs recompute it when they replay, so what goes into it must never change.
 */
public final class Digest {
  private static final int LENGTH = 32;

  private Digest() {}

  public static String of(String runId, int gate, Stage stage) {
    ObjectNode content =
        Json.object().put("run", runId).put("gate", gate).put("stage", stage.name());
    content.set("preconditions", checks(stage.preconditions()));
    ArrayNode changes = content.putArray("changes");
    stage.changes().forEach(change -> changes.add(change(change)));
    content.set("checks", checks(stage.checks()));
    return Sha256.hex(Json.canonical(content)).substring(0, LENGTH);
  }

  private static JsonNode change(Change change) {
    ObjectNode node = step(change.kind(), change.spec());
    node.put("reversibility", change.reversibility().label());
    node.put("reverts", change.reverts() == null ? null : change.reverts().run());
    ArrayNode edits = node.putArray("edits");
    for (Edit edit : change.edits()) {
      edits.addArray().add(edit.field()).add(edit.before()).add(edit.after());
    }
    node.set("then", checks(change.then()));
    return node;
  }

  private static JsonNode checks(List<Check> checks) {
    ArrayNode nodes = Json.array();
    for (Check check : checks) {
      ObjectNode node = step(check.kind(), check.spec());
      node.put("onFailure", check.onFailure().label());
      node.put("onDeadline", check.onDeadline().label());
      nodes.add(node);
    }
    return nodes;
  }

  private static ObjectNode step(String kind, JsonNode spec) {
    ObjectNode fields = spec.deepCopy();
    fields.remove("baseline");
    return Json.object().put("kind", kind).set("spec", fields);
  }
}
