package dev.suture.audit;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.suture.text.BadInputException;
import dev.suture.text.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The newest record of a chain. Kept somewhere else, it later proves all that came before it. */
public record Head(long seq, String hash) {
  /** The head of a chain with no records. */
  public static final Head START = new Head(0, "0".repeat(64));

  private static final Pattern FORM = Pattern.compile("(\\d{1,18}):([0-9a-f]{64})");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Head parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new BadInputException(
          "'%s' is not a head; give NUMBER:HASH, as 'suture audit verify' prints it"
              .formatted(Text.shorten(text, 100)));
    }
    return new Head(Long.parseLong(parts.group(1)), parts.group(2));
  }

  @JsonValue
  @Override
  public String toString() {
    return seq + ":" + hash;
  }
}
