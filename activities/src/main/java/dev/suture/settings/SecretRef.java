package dev.suture.settings;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.suture.text.BadInputException;
import java.nio.file.Path;

/** Where a secret is kept: {@code file:PATH} or {@code env:NAME}. The config never holds one. */
public record SecretRef(@JsonValue String reference) {
  private static final String FILE = "file:";
  private static final String ENV = "env:";

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public SecretRef {
    if (!reference.startsWith(FILE) && !reference.startsWith(ENV)) {
      // The value is not repeated, since it is probably the secret itself.
      throw new BadInputException("a secret must be given as file:PATH or env:NAME");
    }
  }

  /**
   * Reads the secret afresh, so that a renewed one is picked up.
   *
   * @throws BadInputException if it is missing or empty
   */
  public String read(Path folder) {
    String value =
        reference.startsWith(FILE)
            ? TextFile.read(UserPaths.resolve(folder, reference.substring(FILE.length())))
            : System.getenv(reference.substring(ENV.length()));
    if (value == null || value.isBlank()) {
      throw new BadInputException("the secret " + reference + " is empty or not set");
    }
    return value.strip();
  }
}
