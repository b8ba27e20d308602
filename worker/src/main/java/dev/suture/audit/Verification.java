package dev.suture.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.text.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What following a chain found.
 *
 * @param head the last record that was read
 * @param problems the first hundred
 */
public record Verification(boolean intact, long records, Head head, List<String> problems) {

  /**
   * Checks an export in either format.
   *
   * @param earlier a head noted before, which the chain must still contain
   * @param filtered whether records were left out on purpose, so that gaps prove nothing
   */
  public static Verification ofExport(Path file, @Nullable Head earlier, boolean filtered) {
    ChainCheck check = new ChainCheck(earlier, filtered);
    try (BufferedReader reader =
        new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      if (peekPastByteOrderMark(reader) == '"') {
        CsvExport.read(reader, check);
      } else {
        JsonLinesExport.read(reader, check);
      }
    } catch (NoSuchFileException e) {
      throw new BadInputException("there is no file " + file);
    } catch (IOException e) {
      throw new BadInputException("cannot read " + file + ": " + e.getMessage());
    }
    return check.finish();
  }

  private static int peekPastByteOrderMark(BufferedReader reader) throws IOException {
    reader.mark(2);
    int first = reader.read();
    if (first == '\uFEFF') {
      reader.mark(1);
      first = reader.read();
    }
    reader.reset();
    return first;
  }
}
