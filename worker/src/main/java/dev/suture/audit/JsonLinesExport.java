package dev.suture.audit;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.suture.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;

/** One record a line, as JSON. */
final class JsonLinesExport {
  /** Strict, since an added or repeated key would be an edit that the hash does not see. */
  static final ObjectReader STRICT =
      Json.MAPPER
          .reader()
          .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);

  private JsonLinesExport() {}

  static void write(Iterable<AuditRecord> records, Writer out) throws IOException {
    for (AuditRecord record : records) {
      out.write(Json.write(record));
      out.write('\n');
    }
  }

  static void read(BufferedReader in, ChainCheck check) throws IOException {
    long number = 0;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      number++;
      if (line.isBlank()) {
        continue;
      }
      Optional<AuditRecord> record = parse(line);
      if (record.isPresent()) {
        check.add(record.get());
      } else {
        check.problem("line " + number + " is not an audit record");
      }
    }
  }

  private static Optional<AuditRecord> parse(String line) {
    try {
      AuditRecord record = STRICT.forType(AuditRecord.class).readValue(line);
      return Optional.ofNullable(record)
          .filter(read -> read.at() != null && read.previous() != null && read.hash() != null);
    } catch (JsonProcessingException e) {
      return Optional.empty();
    }
  }
}
