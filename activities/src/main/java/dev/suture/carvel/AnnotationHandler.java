package dev.suture.carvel;

import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.Observation;
import dev.suture.catalog.WriteContext;
import dev.suture.kubernetes.Fence;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Patch;
import dev.suture.kubernetes.WriteMode;
import dev.suture.plan.Assurance;
import dev.suture.plan.Receipt;
import dev.suture.runbooks.carvel.AnnotatePackageInstall;
import dev.suture.runbooks.carvel.OverlayFix;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import java.time.Duration;
import java.util.Optional;

/** Attaches an overlay secret to a PackageInstall, and detaches it. */
final class AnnotationHandler implements ChangeHandler<AnnotatePackageInstall> {
  private static final Duration HANDOVER = Duration.ofSeconds(30);
  private static final Duration DETACHING = Duration.ofMinutes(2);
  private static final Duration SETTLING = Duration.ofMinutes(1);

  @Override
  public Class<AnnotatePackageInstall> type() {
    return AnnotatePackageInstall.class;
  }

  @Override
  public Assurance preflight(AnnotatePackageInstall spec, Target target) {
    KubernetesTarget cluster = KubernetesTarget.of(target);
    KubeObject install = cluster.get(Packages.INSTALLS, spec.namespace(), spec.name(), spec.uid());
    cluster.patch(Packages.INSTALLS, attach(install, spec, "preflight"), WriteMode.DRY_RUN);
    return Assurance.DRY_RUN_PASSED;
  }

  @Override
  public Receipt apply(AnnotatePackageInstall spec, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    KubeObject install = cluster.get(Packages.INSTALLS, spec.namespace(), spec.name(), spec.uid());
    if (attached(install, spec)) {
      return marked(install, spec, context.mark())
          ? Receipt.written()
          : Receipt.found("Somebody had attached it already.");
    }
    if (marked(install, spec, context.mark())) {
      throw TargetException.refused(
          "Somebody has taken this run's annotation off " + spec.object() + ".");
    }
    Patch patch = attach(install, spec, context.mark());
    context.write(() -> cluster.patch(Packages.INSTALLS, patch, WriteMode.REAL));
    return Receipt.written();
  }

  private static Patch attach(KubeObject install, AnnotatePackageInstall spec, String mark) {
    if (install.annotations().containsKey(spec.annotation())) {
      throw TargetException.refused(
          "Somebody has set "
              + spec.annotation()
              + " on "
              + spec.object()
              + ". Suture will not overwrite it.");
    }
    if (Packages.paused(install) || install.optedOut()) {
      throw TargetException.refused(spec.object() + " has been paused, or has opted out.");
    }
    // Hours can pass between the re-check and this write, if credentials have to be renewed.
    if (!install.text("/status/version").equals(spec.version())
        || !Packages.overlays(install).equals(spec.otherOverlays())) {
      throw TargetException.refused(
          "The version or the overlays of " + spec.object() + " changed after the plan was made.");
    }
    return Patch.on(install)
        .annotate(spec.annotation(), spec.secret())
        .annotate(markKey(spec), mark);
  }

  /**
   * Returns only once the App has let go of the secret, since deleting it sooner breaks the
   * package.
   */
  @Override
  public Receipt undo(AnnotatePackageInstall spec, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    if (find(cluster, spec).filter(found -> attachedBy(found, spec, context.mark())).isPresent()) {
      // Otherwise kapp-controller may hand the overlay to the App after the annotation has gone.
      context.await(HANDOVER, () -> appUsesOverlay(cluster, spec, true));
    }
    KubeObject install = find(cluster, spec).orElse(null);
    if (install == null) {
      return Receipt.found("The PackageInstall is gone, and the annotation with it.");
    }
    boolean ours = marked(install, spec, context.mark());
    KubeObject after = install;
    if (ours) {
      Patch patch = detach(install, spec);
      after = context.write(() -> cluster.patch(Packages.INSTALLS, patch, WriteMode.REAL));
    } else {
      Fence.raise(Packages.INSTALLS, install, context);
    }
    if (Packages.overlays(after).containsValue(spec.secret())) {
      return Receipt.found("Somebody else has attached the same secret, and that was left alone.");
    }
    String note = awaitDetached(cluster, spec, context);
    return ours || context.uncertain() ? Receipt.written(note) : Receipt.found(note);
  }

  private static Patch detach(KubeObject install, AnnotatePackageInstall spec) {
    Patch patch = Patch.on(install).removeAnnotation(markKey(spec));
    return attached(install, spec) ? patch.removeAnnotation(spec.annotation()) : patch;
  }

  private static String awaitDetached(
      KubernetesTarget cluster, AnnotatePackageInstall spec, WriteContext context) {
    Observation detached = context.await(DETACHING, () -> appUsesOverlay(cluster, spec, false));
    if (!(detached instanceof Observation.Passed)) {
      throw TargetException.refused(
          "The annotation is gone, but the App was not seen to let go of the secret. Is kapp-controller running?");
    }
    return context.await(SETTLING, () -> settled(cluster, spec)).note();
  }

  private static Observation appUsesOverlay(
      KubernetesTarget cluster, AnnotatePackageInstall spec, boolean wanted) {
    boolean uses =
        Packages.app(cluster, spec.namespace(), spec.name())
            .filter(app -> app.usesOverlay(spec.secret()))
            .isPresent();
    return uses == wanted
        ? new Observation.Passed("")
        : new Observation.Pending("Waiting for the App to follow its PackageInstall");
  }

  private static Observation settled(KubernetesTarget cluster, AnnotatePackageInstall spec) {
    CarvelApp app = Packages.app(cluster, spec.namespace(), spec.name()).orElse(null);
    if (app == null || app.paused()) {
      return new Observation.Passed("The package is not reconciling.");
    }
    return app.succeeded() || app.failed()
        ? new Observation.Passed("Without the overlay, the package says: " + app.status())
        : new Observation.Pending("The package is still reconciling without the overlay.");
  }

  /** It is also in place while the App holds on to a secret that is no longer attached. */
  @Override
  public boolean inPlace(AnnotatePackageInstall spec, Target target, String mark) {
    KubernetesTarget cluster = KubernetesTarget.of(target);
    KubeObject install = find(cluster, spec).orElse(null);
    if (install == null) {
      return false;
    }
    return Packages.overlays(install).containsValue(spec.secret())
        ? attachedBy(install, spec, mark)
        : appUsesOverlay(cluster, spec, true) instanceof Observation.Passed;
  }

  private static boolean attachedBy(KubeObject install, AnnotatePackageInstall spec, String mark) {
    return attached(install, spec) && marked(install, spec, mark);
  }

  private static Optional<KubeObject> find(KubernetesTarget cluster, AnnotatePackageInstall spec) {
    return cluster
        .find(Packages.INSTALLS, spec.namespace(), spec.name())
        .filter(install -> install.uid().equals(spec.uid()));
  }

  private static boolean attached(KubeObject install, AnnotatePackageInstall spec) {
    return spec.secret().equals(install.annotations().get(spec.annotation()));
  }

  private static boolean marked(KubeObject install, AnnotatePackageInstall spec, String mark) {
    return mark.equals(install.annotations().get(markKey(spec)));
  }

  /** One mark for each overlay, so that two runbooks can share a package. */
  private static String markKey(AnnotatePackageInstall spec) {
    return "suture.dev/overlay" + spec.annotation().substring(OverlayFix.ANNOTATION.length());
  }
}
