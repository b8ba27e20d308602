package dev.suture.json;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** An enum that users see in kebab case: {@code NOT_AFFECTED} is {@code not-affected}. */
public interface Labelled {
  String name();

  @JsonValue
  default String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
