package dev.suture.capv;

import static dev.suture.capv.Deployments.DEPLOYMENTS;

import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.Observation;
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
import dev.suture.runbooks.capv.AwaitRollout;
import dev.suture.runbooks.capv.SetImage;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Sets a container's image, and the run's mark with it, in one guarded patch. */
final class SetImageHandler implements ChangeHandler<SetImage> {
  /** On the Deployment and not on its pod template, so that the mark itself restarts nothing. */
  private static final String MARK = "suture.dev/image-set-by";

  private static final Duration SETTLING = Duration.ofMinutes(5);

  @Override
  public Class<SetImage> type() {
    return SetImage.class;
  }

  @Override
  public Assurance preflight(SetImage spec, Target target) {
    KubernetesTarget cluster = KubernetesTarget.of(target);
    Rights.require(
        cluster, Right.onObject(DEPLOYMENTS, spec.namespace(), spec.deployment(), "patch"));
    Patch patch = setImage(read(spec, target), spec, spec.after()).annotate(MARK, "preflight");
    cluster.patch(DEPLOYMENTS, patch, WriteMode.DRY_RUN);
    return Assurance.DRY_RUN_PASSED;
  }

  @Override
  public Receipt apply(SetImage spec, WriteContext context) {
    KubeObject deployment = read(spec, context.target());
    String image = Deployments.image(deployment, spec.container());
    boolean ours = marked(deployment, context.mark());
    if (image.equals(spec.after())) {
      return ours ? Receipt.written() : Receipt.found("Somebody else had set this image already.");
    }
    // With our mark on it, the old image means that somebody took our change back.
    if (ours || !image.equals(spec.before())) {
      throw TargetException.refused(
          "Somebody else set the image of %s to %s.".formatted(spec.object(), image));
    }
    send(setImage(deployment, spec, spec.after()).annotate(MARK, context.mark()), context);
    return Receipt.written();
  }

  @Override
  public Receipt undo(SetImage spec, WriteContext context) {
    Optional<KubeObject> found = find(spec, context.target());
    if (found.isEmpty()) {
      return Receipt.found(spec.object() + " is gone.");
    }
    KubeObject deployment = found.get();
    String image = Deployments.image(deployment, spec.container());
    if (!marked(deployment, context.mark())) {
      Fence.raise(DEPLOYMENTS, deployment, context);
      if (image.equals(spec.before())) {
        // An earlier attempt may have put the image back and died while it waited.
        awaitOldPods(spec, context);
      }
      return Receipt.found("The image is " + image + ", and carries no mark of this run.");
    }
    if (!image.equals(spec.after())) {
      send(Patch.on(deployment).removeAnnotation(MARK), context);
      return Receipt.found("Somebody else has since set the image to " + image + ", which stays.");
    }
    send(setImage(deployment, spec, spec.before()).removeAnnotation(MARK), context);
    awaitOldPods(spec, context);
    return Receipt.written("The controller runs " + spec.before() + " again.");
  }

  @Override
  public boolean inPlace(SetImage spec, Target target, String mark) {
    return find(spec, target)
        .filter(deployment -> marked(deployment, mark))
        .filter(deployment -> Deployments.image(deployment, spec.container()).equals(spec.after()))
        .isPresent();
  }

  private static void awaitOldPods(SetImage spec, WriteContext context) {
    AwaitRollout rollout =
        new AwaitRollout(
            spec.namespace(), spec.deployment(), spec.uid(), spec.container(), spec.before());
    Observation last =
        context.await(
            SETTLING, () -> new RolloutCheck().observe(rollout, context.target(), Map.of()));
    if (!(last instanceof Observation.Passed)) {
      throw TargetException.refused(
          "The old image is set again, but its pods have not rolled out. " + last.note());
    }
  }

  private static Patch setImage(KubeObject deployment, SetImage spec, String image) {
    String pointer =
        Deployments.imagePointer(deployment, spec.container())
            .orElseThrow(
                () ->
                    TargetException.refused(
                        spec.object() + " has no container named " + spec.container() + "."));
    return Patch.on(deployment).set(pointer, image);
  }

  private static void send(Patch patch, WriteContext context) {
    KubernetesTarget cluster = KubernetesTarget.of(context.target());
    context.write(() -> cluster.patch(DEPLOYMENTS, patch, WriteMode.REAL));
  }

  private static boolean marked(KubeObject deployment, String mark) {
    return mark.equals(deployment.annotations().get(MARK));
  }

  private static KubeObject read(SetImage spec, Target target) {
    return KubernetesTarget.of(target)
        .get(DEPLOYMENTS, spec.namespace(), spec.deployment(), spec.uid());
  }

  private static Optional<KubeObject> find(SetImage spec, Target target) {
    return KubernetesTarget.of(target)
        .find(DEPLOYMENTS, spec.namespace(), spec.deployment())
        .filter(deployment -> deployment.uid().equals(spec.uid()));
  }
}
