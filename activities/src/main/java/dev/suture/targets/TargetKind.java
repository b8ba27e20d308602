package dev.suture.targets;

/** One kind of target. Implementations are found by {@link java.util.ServiceLoader}. */
public interface TargetKind {
  /** The key under a target's name in the config, such as {@code kubernetes}. */
  String key();

  /**
   * The record that the settings under that key are read into. Its constructor may throw {@code
   * BadInputException}.
   */
  Class<?> settingsType();

  /** Opens a target. {@code peers} is for looking up other targets later, not during this call. */
  Target open(TargetSpec spec, Targets peers);
}
