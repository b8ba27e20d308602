package dev.suture.plan;

import org.jspecify.annotations.Nullable;

/** One field that a change touches. A null side means that the field is absent. */
public record Edit(String field, @Nullable String before, @Nullable String after) {
  Edit inverse() {
    return new Edit(field, after, before);
  }
}
