package dev.suture.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.json.Json;
import dev.suture.json.Labelled;
import dev.suture.text.Sha256;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One link of the audit chain.
 *
 * @param seq counts from 1, with no gaps
 * @param type the label of an {@code Event.Type} or an {@link Action}
 * @param previous the hash of the record before
 * @param hash the SHA-256 of all other fields, as compact JSON with sorted keys
 */
public record AuditRecord(
    long seq,
    Instant at,
    @Nullable String run,
    @Nullable String runbook,
    @Nullable String target,
    String type,
    @Nullable String by,
    String text,
    JsonNode data,
    String previous,
    String hash) {

  public boolean is(Labelled kind) {
    return type.equals(kind.label());
  }

  /** This record with the hash that its other fields give. */
  public AuditRecord sealed() {
    // The fields are named here so that adding one to the record cannot break old chains.
    ObjectNode content =
        Json.object()
            .put("seq", seq)
            .put("at", at.toString())
            .put("run", run)
            .put("runbook", runbook)
            .put("target", target)
            .put("type", type)
            .put("by", by)
            .put("text", text)
            .put("previous", previous);
    content.set("data", data);
    String sum = Sha256.hex(Json.canonical(content));
    return new AuditRecord(seq, at, run, runbook, target, type, by, text, data, previous, sum);
  }
}
