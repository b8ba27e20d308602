package dev.suture.pinniped;

import dev.suture.carvel.Packages;
import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.WriteContext;
import dev.suture.kubernetes.Fence;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Patch;
import dev.suture.kubernetes.Right;
import dev.suture.kubernetes.Rights;
import dev.suture.kubernetes.WriteMode;
import dev.suture.plan.Assurance;
import dev.suture.plan.Receipt;
import dev.suture.runbooks.pinniped.PausePackage;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import java.util.Optional;

/** Pauses a PackageInstall, and resumes it only while the pause carries this run's mark. */
final class PauseHandler implements ChangeHandler<PausePackage> {
  private static final String MARK = "suture.dev/paused-by";
  private static final String PAUSED = "/spec/paused";

  @Override
  public Class<PausePackage> type() {
    return PausePackage.class;
  }

  @Override
  public Assurance preflight(PausePackage spec, Target target) {
    KubernetesTarget cluster = KubernetesTarget.of(target);
    Rights.require(
        cluster, Right.onObject(Packages.INSTALLS, spec.namespace(), spec.name(), "patch"));
    KubeObject install = cluster.get(Packages.INSTALLS, spec.namespace(), spec.name(), spec.uid());
    cluster.patch(Packages.INSTALLS, pause(install, "preflight"), WriteMode.DRY_RUN);
    return Assurance.DRY_RUN_PASSED;
  }

  @Override
  public Receipt apply(PausePackage spec, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    KubeObject install = cluster.get(Packages.INSTALLS, spec.namespace(), spec.name(), spec.uid());
    if (marked(install, context.mark())) {
      return Receipt.written();
    }
    if (Packages.paused(install)) {
      throw TargetException.refused("Somebody else has paused " + spec.object() + ".");
    }
    if (PinnipedObjects.successor(cluster, spec.failedJob()).isPresent()) {
      // No undo follows a change that was found, so an earlier attempt is fenced off here.
      Fence.raise(Packages.INSTALLS, install, context);
      return Receipt.found("A new Job exists already, so the package needs no kick.");
    }
    Patch patch = pause(install, context.mark());
    context.write(() -> cluster.patch(Packages.INSTALLS, patch, WriteMode.REAL));
    return Receipt.written();
  }

  @Override
  public Receipt undo(PausePackage spec, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    Optional<KubeObject> install = find(spec, cluster);
    if (install.isEmpty()) {
      return Receipt.found(spec.object() + " is gone.");
    }
    if (!marked(install.get(), context.mark())) {
      Fence.raise(Packages.INSTALLS, install.get(), context);
      return Receipt.found("The package is not paused by this run.");
    }
    Patch resume = Patch.on(install.get()).remove(PAUSED).removeAnnotation(MARK);
    context.write(() -> cluster.patch(Packages.INSTALLS, resume, WriteMode.REAL));
    return Receipt.written("The package is resumed.");
  }

  @Override
  public boolean inPlace(PausePackage spec, Target target, String mark) {
    return find(spec, KubernetesTarget.of(target))
        .filter(install -> marked(install, mark))
        .isPresent();
  }

  private static Patch pause(KubeObject install, String mark) {
    return Patch.on(install).set(PAUSED, true).annotate(MARK, mark);
  }

  private static boolean marked(KubeObject install, String mark) {
    return mark.equals(install.annotations().get(MARK));
  }

  private static Optional<KubeObject> find(PausePackage spec, KubernetesTarget cluster) {
    return cluster
        .find(Packages.INSTALLS, spec.namespace(), spec.name())
        .filter(install -> install.uid().equals(spec.uid()));
  }
}
