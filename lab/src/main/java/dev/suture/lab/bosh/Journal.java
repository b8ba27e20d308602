package dev.suture.lab.bosh;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Everything that a request did to the foundation, oldest first. A repeat is listed twice. */
public final class Journal {
  private final List<Effect> effects = new CopyOnWriteArrayList<>();

  public enum Action {
    UPLOAD_RELEASE,
    DELETE_RELEASE,
    SAVE_CONFIG,
    /** One whose every list is empty. */
    SAVE_EMPTY_CONFIG,
    DELETE_CONFIG,
    UPGRADE
  }

  /** {@code subject} is the name of the config or the cluster, or where a release came from. */
  public record Effect(Action action, String subject) {}

  void add(Action action, String subject) {
    effects.add(new Effect(action, subject));
  }

  public List<Effect> effects() {
    return List.copyOf(effects);
  }

  public List<Action> actions() {
    return effects.stream().map(Effect::action).toList();
  }

  public void clear() {
    effects.clear();
  }
}
