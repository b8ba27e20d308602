package dev.suture.runbook;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;

/** A run's parameters, after {@link RunbookInfo#validate} has accepted them. */
public record Parameters(Map<String, String> values) {
  public static final Parameters NONE = new Parameters(Map.of());

  /** A parameter that the runbook declares as required. */
  public String get(String name) {
    return requireNonNull(values.get(name), name);
  }

  public Optional<String> find(String name) {
    return Optional.ofNullable(values.get(name));
  }
}
