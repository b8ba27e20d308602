package dev.suture.audit;

import dev.suture.json.Labelled;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** The forms of an export. Each keeps every field, so that the chain can be checked in the file. */
public enum ExportFormat implements Labelled {
  JSONL,
  CSV;

  public static ExportFormat parse(String name) {
    return Labelled.parse("format", name, values());
  }

  public String contentType() {
    return switch (this) {
      case JSONL -> "application/x-ndjson; charset=utf-8";
      case CSV -> "text/csv; charset=utf-8";
    };
  }

  /** Flushes the writer and leaves it open. */
  public void write(Iterable<AuditRecord> records, Writer out) {
    try {
      switch (this) {
        case JSONL -> JsonLinesExport.write(records, out);
        case CSV -> CsvExport.write(records, out);
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
