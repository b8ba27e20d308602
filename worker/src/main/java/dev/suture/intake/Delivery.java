package dev.suture.intake;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.suture.json.Json;
import dev.suture.text.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;

/**
 * A webhook's body, from Alertmanager or Grafana. The version and the group's own status are not
 * read: the first differs between senders, and the second is wrong for a mixed or truncated group.
 *
 * @param truncated how many alerts the sender left out
 */
record Delivery(List<Alert> alerts, int truncated) {
  private static final ObjectReader READER =
      Json.MAPPER.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Throws {@link BadInputException} only if the body as a whole is of no use. */
  static Delivery parse(byte[] body) {
    JsonNode root = read(body);
    JsonNode alerts = root.path("alerts");
    if (!alerts.isArray()) {
      throw new BadInputException(
          "the body is not an Alertmanager or Grafana webhook: it must be an object with a list named 'alerts'");
    }
    int truncated = Math.max(0, root.path("truncatedAlerts").asInt());
    return new Delivery(alerts.valueStream().map(Alert::of).toList(), truncated);
  }

  private static JsonNode read(byte[] body) {
    try {
      return READER.readTree(new ByteArrayInputStream(body));
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String where =
          at == null ? "" : " at line %d, column %d".formatted(at.getLineNr(), at.getColumnNr());
      throw new BadInputException("the body is not valid JSON" + where);
    } catch (IOException e) {
      throw new BadInputException("the body is not UTF-8 text");
    }
  }
}
