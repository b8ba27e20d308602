package dev.suture.carvel;

import dev.suture.kubernetes.KubeObject;
import java.util.Optional;

/**
 * One reading of an App. Results are judged from the App, because a PackageInstall can show an old
 * result with its own generation current.
 */
public record CarvelApp(KubeObject object) {
  private static final String MANUALLY_CONTROLLED = "ext.packaging.carvel.dev/manually-controlled";

  public boolean paused() {
    return object.flag("/spec/paused") || object.flag("/spec/canceled");
  }

  /** A paused App takes up a new generation and keeps its old condition, so it is never current. */
  public boolean current() {
    return object.observed() && !paused();
  }

  public boolean succeeded() {
    return current() && object.isTrue("ReconcileSucceeded");
  }

  /** The failure is fresh only if the generation has moved since the last one. */
  public boolean failed() {
    return current() && object.isTrue("ReconcileFailed");
  }

  public String status() {
    return object.text("/status/friendlyDescription");
  }

  /** The last error, which the App keeps until a success, made safe to show. */
  public String error() {
    return object.isTrue("ReconcileSucceeded")
        ? ""
        : CarvelErrors.safe(object.text("/status/usefulErrorMessage"));
  }

  boolean takesOverlays() {
    return yttStep().isPresent() && !object.annotations().containsKey(MANUALLY_CONTROLLED);
  }

  boolean usesOverlay(String secret) {
    return yttStep().stream()
        .flatMap(step -> step.items("/ytt/inline/pathsFrom").stream())
        .anyMatch(source -> source.text("/secretRef/name").equals(secret));
  }

  /** Overlays go to the first ytt step only. */
  private Optional<KubeObject> yttStep() {
    return object.items("/spec/template").stream()
        .filter(step -> step.json().has("ytt"))
        .findFirst();
  }
}
