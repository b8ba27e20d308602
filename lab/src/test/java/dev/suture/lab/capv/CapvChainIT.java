package dev.suture.lab.capv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.lab.Lab;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.pinniped.Pinniped;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;

/** The whole article: the bootstrap cluster, then the management cluster, then its Pinniped. */
@ExtendWith(SharedLab.class)
@ResourceLock("capv")
class CapvChainIT {
  private static final Map<String, String> CHAIN = Map.of("management", "mgmt");

  @Test
  void oneCommandFixesBothClustersAndPinnipedWithAGateForEach(Lab lab) throws IOException {
    Capv bootstrap = Capv.plant(lab.cluster());
    Path kubeconfig = lab.folder().resolve(SharedLab.unique("management") + ".kubeconfig");
    try (TestWorker worker = start(lab, kubeconfig)) {
      String first = worker.run("capv-datacenter", CHAIN);
      worker.approve(first);
      String second = followOn(worker, first, "fixed");
      assertThat(bootstrap.isReady()).isTrue();
      assertThat(worker.awaitState(second, "waiting").path("message").asText())
          .contains(kubeconfig.getFileName().toString());

      try (LabCluster management = lab.startCluster(SharedLab.unique("management"))) {
        Capv capv = Capv.plant(management);
        Pinniped pinniped = Pinniped.plant(management);
        Files.copy(management.workerKubeconfig(), kubeconfig);

        worker.awaitGate(second);
        assertThat(capv.isReady()).isFalse();
        worker.approve(second);
        String third = followOn(worker, second, "fixed");
        assertThat(capv.isReady()).isTrue();

        worker.awaitGate(third);
        worker.cliAs("approver", "reject", third, "--reason", "people are logging in").succeeded();
        worker.awaitOutcome(third, "rejected");
        assertThat(pinniped.isReconciled()).isFalse();
        assertThat(worker.cli("show", second).out()).contains(first, third);

        repeatTheCommand(worker);
        assertThat(pinniped.isReconciled()).isTrue();
      }
    }
  }

  private static void repeatTheCommand(TestWorker worker) {
    String first = worker.run("capv-datacenter", CHAIN);
    String second = followOn(worker, first, "not-affected");
    String third = followOn(worker, second, "not-affected");
    worker.approve(third);
    assertThat(worker.awaitOutcome(third, "fixed").hasNonNull("followOn")).isFalse();
  }

  private static String followOn(TestWorker worker, String run, String outcome) {
    String next = worker.awaitOutcome(run, outcome).path("followOn").asText();
    assertThat(worker.show(next).at("/trigger/detail").asText()).isEqualTo(run);
    return next;
  }

  private static TestWorker start(Lab lab, Path managementKubeconfig) {
    return TestWorker.on(lab)
        .configure(
            config ->
                config
                    .withObject("/targets/mgmt/kubernetes")
                    .put("kubeconfig", managementKubeconfig.toString()))
        .start();
  }
}
