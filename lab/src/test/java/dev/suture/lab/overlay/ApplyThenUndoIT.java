package dev.suture.lab.overlay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.carvel.Packages;
import dev.suture.catalog.Catalog;
import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.Observation;
import dev.suture.catalog.WriteContext;
import dev.suture.json.Json;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesSettings;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.lab.bootstrap.GuestCluster.Variant;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.testing.Overlays;
import dev.suture.lab.testing.SharedLab;
import dev.suture.plan.Change;
import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Receipt;
import dev.suture.runbooks.carvel.OverlayFix;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The overlay's handlers on the real API server, among whatever overlays others have attached. */
@ExtendWith(SharedLab.class)
class ApplyThenUndoIT {
  private record DirectWrites(Target target) implements WriteContext {
    @Override
    public String mark() {
      return "this-run";
    }

    @Override
    public boolean uncertain() {
      return false;
    }

    @Override
    public boolean unanswered() {
      return false;
    }

    @Override
    public Optional<Receipt> receipt() {
      return Optional.empty();
    }

    @Override
    public <T> T write(Supplier<T> request) {
      return request.get();
    }

    @Override
    public Observation await(Duration limit, Supplier<Observation> observer) {
      return Awaitility.await()
          .until(observer::get, seen -> !(seen instanceof Observation.Pending));
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 22, 333, 4444, 55555, 666666})
  void restoresTheOriginalHoweverOftenEachStepIsRepeated(long seed) {
    Random random = new Random(seed);
    int times = 1 + random.nextInt(3);
    List<String> suffixes =
        Stream.of("0", "10", "suture", "suture-2", "kctrl")
            .filter(suffix -> random.nextBoolean())
            .toList();
    LabCluster cluster = SharedLab.lab().cluster();
    PackageSubject subject = KappControllerConflictIT.plant(Variant.HEALTHY);
    suffixes.forEach(
        suffix ->
            Overlays.attach(
                cluster, subject.key(), suffix, "theirs-" + suffix, Overlays.UNRELATED));
    Object original = subject.state();

    KubernetesSettings settings =
        new KubernetesSettings(cluster.adminKubeconfig().toString(), null, false);
    try (Targets targets =
        new Targets(List.of(new TargetSpec("t", "kubernetes", null, settings, Path.of(""))))) {
      KubernetesTarget target = KubernetesTarget.of(targets.get("t"));
      KubeObject install =
          target
              .find(Packages.INSTALLS, subject.key().namespace(), subject.key().name())
              .orElseThrow();
      OverlayFix fix =
          new OverlayFix(
              "any", Overlays.UNRELATED, Packages.inspect(target, install, file -> false));
      List<Change> changes =
          new ArrayList<>(
              fix.plan("lock", "", null, List.of(), List.of(), List.of())
                  .stages()
                  .get(0)
                  .changes());

      changes.forEach(change -> repeat(times, change, target, false));
      assertThat(subject.state()).isNotEqualTo(original);
      Collections.reverse(changes);
      changes.forEach(change -> repeat(times, change, target, true));
    }

    assertThat(subject.state()).isEqualTo(original);
  }

  /** A version conflict with the controller's status updates is retried, as Temporal would. */
  private static void repeat(int times, Change change, Target target, boolean undo) {
    ChangeHandler<?> handler = Catalog.installed().change(change.kind()).orElseThrow();
    for (int time = 0; time < times; time++) {
      Awaitility.await()
          .ignoreExceptionsMatching(
              e -> e instanceof TargetException failure && failure.trouble().retryable())
          .untilAsserted(() -> step(handler, change, new DirectWrites(target), undo));
    }
  }

  private static <S extends ChangeSpec> Receipt step(
      ChangeHandler<S> handler, Change change, WriteContext context, boolean undo) {
    S spec = Json.convert(change.spec(), handler.type());
    return undo ? handler.undo(spec, context) : handler.apply(spec, context);
  }
}
