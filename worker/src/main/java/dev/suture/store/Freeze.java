package dev.suture.store;

import dev.suture.text.Text;
import java.time.Instant;

/** A hold on all new writes. */
public record Freeze(String by, Instant at, String reason) {
  String describe() {
    String why = reason.isBlank() ? "" : " (" + Text.shorten(Text.oneLine(reason), 200) + ")";
    return "the freeze set by " + by + why;
  }
}
