package dev.suture.audit;

import dev.suture.json.Labelled;
import dev.suture.text.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;

/** The forms of an export. Each keeps every field, so that the chain can be checked in the file. */
public enum ExportFormat implements Labelled {
  JSONL,
  CSV;

  public static ExportFormat parse(String name) {
    List<String> labels = Arrays.stream(values()).map(ExportFormat::label).toList();
    if (!labels.contains(name)) {
      throw BadInputException.unknown("format", name, labels);
    }
    return values()[labels.indexOf(name)];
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
