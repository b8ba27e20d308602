package dev.suture.lab.harbor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.suture.lab.carvel.CarvelKinds;
import dev.suture.lab.cluster.ClusterApiKinds;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.harbor.Harbor.Variant;
import dev.suture.lab.testing.Overlays;
import dev.suture.lab.testing.SharedLab;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

@ExtendWith(SharedLab.class)
@ResourceLock(SharedLab.HARBOR)
class HarborStandInIT {
  private final LabCluster cluster = SharedLab.lab().cluster();
  private Harbor harbor;

  @AfterEach
  void remove() {
    harbor.remove();
  }

  @Test
  void theLabelsGoAfterThePackageSucceedsAndComeBackWithoutTheOverlay() {
    harbor = Harbor.plant(cluster, Variant.LABELS_SLOW_TO_GO);
    assertThat(isGuestReady()).isFalse();

    Overlays.attach(cluster, Harbor.PACKAGE, "0", "by-hand", Overlays.REMOVE_LABEL);
    await().until(() -> successes() >= 2);
    assertThat(harbor.labelledSecrets()).hasSize(8);

    harbor.letLabelsGo();
    await().until(harbor::labelledSecrets, List.of("harbor-tls")::equals);
    await().until(this::isGuestReady);

    Overlays.annotate(cluster, Harbor.PACKAGE, "0", null);
    await().until(() -> harbor.labelledSecrets().size() == 8);
  }

  @Test
  void aLabelRemovedByHandIsRestored() {
    harbor = Harbor.plant(cluster, "svc-harbor-domain-c8", Variant.FIXED_VERSION);
    assertThat(harbor.labelledSecrets()).containsExactly("harbor-tls");

    Key secret = new Key(harbor.namespace(), "harbor-tls");
    cluster.api().merge(Kind.SECRET, secret, Json.yaml("metadata: {labels: null}"));

    await().until(harbor::labelledSecrets, List.of("harbor-tls")::equals);
  }

  private int successes() {
    return cluster
        .api()
        .get(CarvelKinds.APP, Harbor.PACKAGE)
        .at("/status/consecutiveReconcileSuccesses")
        .asInt();
  }

  private boolean isGuestReady() {
    return Json.isTrue(cluster.api().get(ClusterApiKinds.CLUSTER, Harbor.GUEST), "Ready");
  }
}
