package dev.suture.runbooks.carvel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A PackageInstall and its App.
 *
 * @param version the version that the PackageInstall selected
 * @param installError the PackageInstall's own error, when it fails before it reaches the App
 * @param app null until kapp-controller has made one
 */
public record PackageFacts(
    String namespace,
    String name,
    String uid,
    String version,
    boolean paused,
    boolean optedOut,
    String installError,
    List<Attached> overlays,
    @Nullable App app) {

  /**
   * An overlay that is attached already.
   *
   * @param files the secret's keys; empty if it is missing or was not read
   * @param workaroundFiles those of them that hold this runbook's workaround
   */
  public record Attached(
      String annotation, String secret, List<String> files, List<String> workaroundFiles) {}

  /**
   * The App's last result.
   *
   * @param status kapp-controller's own short description
   * @param error empty after a success. The App keeps it through retries; the PackageInstall does
   *     not
   * @param takesOverlays whether it has a ytt step and follows its PackageInstall
   */
  public record App(String status, String error, boolean takesOverlays) {}

  public String object() {
    return "PackageInstall " + namespace + "/" + name;
  }

  public String error() {
    return app == null ? "" : app.error();
  }
}
