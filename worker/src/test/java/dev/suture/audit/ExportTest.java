package dev.suture.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  @TempDir Path folder;

  private final List<AuditRecord> chain = chainOf("one", "two", "three", "four");

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void anExportVerifiesEvenWithAByteOrderMarkAndOtherLineEnds(ExportFormat format)
      throws IOException {
    String text = "\uFEFF" + export(format, chain).lines().collect(joining("\r\n"));

    assertThat(verify(text, headAt(2), false))
        .isEqualTo(new Verification(true, 4, headAt(4), List.of()));
  }

  @ParameterizedTest
  @EnumSource(ExportFormat.class)
  void everyKindOfTamperingIsNamed(ExportFormat format) throws IOException {
    assertThat(verify(export(format, chain).replace("two", "2"), null, false).problems())
        .containsExactly("record 2 was edited: it does not match its hash");
    assertThat(verify(export(format, pick(1, 4)), null, false).problems())
        .containsExactly("records 2 to 3 are missing");
    assertThat(verify(export(format, pick(2, 3, 4)), null, false).problems())
        .containsExactly("record 1 is missing");
    assertThat(verify(export(format, pick(1, 3, 2, 4)), null, false).problems())
        .contains("record 2 is out of order: it comes after 3");
    assertThat(verify(export(format, pick(1, 2, 3)), headAt(4), false).problems())
        .singleElement()
        .asString()
        .contains("tail was cut");
    assertThat(verify(export(format, chain) + "rubbish\n", null, false).problems())
        .singleElement()
        .asString()
        .endsWith("is not an audit record");

    List<AuditRecord> resealed = new ArrayList<>(chain);
    resealed.set(1, chainOf("one", "forged").get(1));
    assertThat(verify(export(format, resealed), null, false).problems())
        .singleElement()
        .asString()
        .startsWith("record 3 does not follow");
  }

  @Test
  void aFilteredExportMayHaveGapsButNoEdits() throws IOException {
    String text = export(ExportFormat.JSONL, pick(2, 4));

    assertThat(verify(text, null, true).intact()).isTrue();
    assertThat(verify(text.replace("four", "five"), null, true).intact()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"approved\":true,", "{\"by\":\"eve\","})
  void anAddedOrRepeatedKeyIsAnEdit(String start) throws IOException {
    String text = start + export(ExportFormat.JSONL, pick(1)).substring(1);

    assertThat(verify(text, null, false).problems())
        .containsExactly("line 1 is not an audit record");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "007", "'x", "\uFF1D1"})
  void aCellThatASpreadsheetWouldInterpretStaysText(String text) throws IOException {
    String csv = export(ExportFormat.CSV, chainOf(text));

    assertThat(csv).contains(",\"'" + text + "\",");
    assertThat(verify(csv, null, false).problems()).isEmpty();
  }

  /**
   * Stored chains depend on this value. It is sha256sum's, for the canonical text of the record.
   */
  @Test
  void theHashOfARecordNeverChanges() {
    assertThat(chain.get(0).hash())
        .isEqualTo("db2f6226e326c35ef956734fa727bc650fbdf8c586e35257a2c2352ff976f086");
  }

  @Test
  void badInputIsNamed() {
    assertThat(Head.parse(headAt(3) + "\n")).isEqualTo(headAt(3));
    assertThatThrownBy(() -> Head.parse("3")).hasMessageContaining("NUMBER:HASH");
    assertThatThrownBy(() -> ExportFormat.parse("json"))
        .hasMessageContaining("did you mean 'jsonl'");
    assertThatThrownBy(() -> Verification.ofExport(folder.resolve("x"), null, false))
        .hasMessageContaining("there is no file");
  }

  private static List<AuditRecord> chainOf(String... texts) {
    List<AuditRecord> records = new ArrayList<>();
    String previous = Head.START.hash();
    for (String text : texts) {
      JsonNode data = Json.object().put("b", 1).put("a", "x");
      AuditRecord record =
          new AuditRecord(
                  records.size() + 1,
                  Instant.EPOCH,
                  null,
                  null,
                  "",
                  "frozen",
                  "ana",
                  text,
                  data,
                  previous,
                  "")
              .sealed();
      records.add(record);
      previous = record.hash();
    }
    return records;
  }

  private List<AuditRecord> pick(int... numbers) {
    return Arrays.stream(numbers).mapToObj(number -> chain.get(number - 1)).toList();
  }

  private Head headAt(int number) {
    return new Head(number, chain.get(number - 1).hash());
  }

  private static String export(ExportFormat format, List<AuditRecord> records) {
    StringWriter out = new StringWriter();
    format.write(records, out);
    return out.toString();
  }

  private Verification verify(String text, Head earlier, boolean filtered) throws IOException {
    return Verification.ofExport(
        Files.writeString(folder.resolve("export"), text), earlier, filtered);
  }
}
