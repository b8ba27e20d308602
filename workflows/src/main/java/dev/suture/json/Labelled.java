package dev.suture.json;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.suture.text.BadInputException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** An enum that users see in kebab case: {@code NOT_AFFECTED} is {@code not-affected}. */
public interface Labelled {
  String name();

  @JsonValue
  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The choice with this label. Any other text is bad input, which calls it a {@code what}. */
  static <E extends Labelled> E parse(String what, String label, E[] choices) {
    List<String> labels = Arrays.stream(choices).map(Labelled::label).toList();
    if (!labels.contains(label)) {
      throw BadInputException.unknown(what, label, labels);
    }
    return choices[labels.indexOf(label)];
  }
}
