package dev.suture.catalog;

/** One reading of something awaited. The note is shown as progress, and in the report. */
public sealed interface Observation {
  String note();

  record Pending(String note) implements Observation {}

  record Passed(String note) implements Observation {}

  /** Waiting longer will not help. */
  record Failed(String note) implements Observation {}
}
