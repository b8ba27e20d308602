package dev.suture.lab.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.suture.lab.Lab;
import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.proxy.Request;
import dev.suture.lab.proxy.Rule;
import dev.suture.lab.servers.AuditLog;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import dev.suture.programs.Loopback;
import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedLab.class)
class DrainIT {
  private static final int ENDED_BY_SIGTERM = 143;

  @Test
  void sigtermWaitsForAWriteInFlightAndTheNextWorkerFinishesTheRun(Lab lab) {
    GuestCluster guest = GuestCluster.plant(lab.cluster(), SharedLab.unique("drain"), "web");
    try (TestWorker worker = TestWorker.on(lab).asProcess().start()) {
      int port = URI.create(worker.url()).getPort();
      long mark = worker.mark();
      Rule inFlight = worker.proxy().holdReply(Request.write("PATCH", "packageinstalls"), 1);
      String run = worker.run("kapp-controller-conflict", guest.parameters());
      worker.approve(run);
      inFlight.awaitHit();

      worker.signal("TERM");
      await("the port to close").until(() -> Loopback.isFree(port));
      assertThat(worker.process().isAlive()).isTrue();
      inFlight.release();
      assertThat(worker.process().awaitExit(SharedLab.PATIENCE)).isEqualTo(ENDED_BY_SIGTERM);

      worker.restartInThisJvm();
      worker.awaitOutcome(run, "fixed");
      assertThat(worker.writesSince(mark))
          .extracting(AuditLog.Write::verb)
          .containsExactly("create", "patch");
      assertThat(worker.http("GET", "/metrics", "viewer", "").body())
          .doesNotContain("suture_retries_total{step=\"AnnotatePackageInstall\"}");
    }
  }
}
