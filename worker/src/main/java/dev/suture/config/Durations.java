package dev.suture.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import dev.suture.report.Times;
import dev.suture.text.BadInputException;
import java.io.IOException;
import java.time.Duration;

/** Binds durations as people write them. */
final class Durations extends JsonDeserializer<Duration> {
  @Override
  public Duration deserialize(JsonParser parser, DeserializationContext context)
      throws IOException {
    if (!parser.currentToken().isScalarValue()) {
      throw new BadInputException("expected a duration such as 30m, 24h or 2d");
    }
    return Times.duration(parser.getText());
  }
}
