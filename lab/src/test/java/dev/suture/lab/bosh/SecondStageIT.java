package dev.suture.lab.bosh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.catalog.Observation;
import dev.suture.lab.bosh.Journal.Action;
import dev.suture.lab.bosh.ServiceInstance.Variant;
import dev.suture.lab.cluster.Pace;
import dev.suture.lab.proxy.Request;
import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Receipt;
import dev.suture.plan.Stage;
import dev.suture.step.Trouble;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The upgrade and its checks, one attempt at a time. */
class SecondStageIT extends OnABench {
  private Change upgrade;
  private Check succeeded;
  private Check idle;

  @BeforeEach
  void applyTheArticleByHand() {
    rig.addOsConf();
    foundation.configs().save("by-hand", Rig.BY_HAND);
    plan(CLUSTER);
  }

  private void plan(String name) {
    Diagnosis planned = bench.plan(name);
    assertThat(planned.plan().stages()).extracting(Stage::name).containsExactly("upgrade");
    upgrade = Bench.change(planned, "UpgradeCluster");
    succeeded = Bench.check(planned, "UpgradeSucceeded");
    idle = Bench.check(planned, "DeploymentIdle");
  }

  @Test
  void theOldFailureIsNotTheNewResultAndProgressComesFromBosh() {
    foundation.broker().beforeStart().apply();
    foundation.deployer().beforeWorkers().apply();

    bench.apply(upgrade);
    assertThat(cluster.status().state()).isEqualTo("failed");
    assertThat(bench.observe(succeeded)).isInstanceOf(Observation.Pending.class);

    foundation.broker().beforeStart().release();
    foundation.deployer().beforeWorkers().awaitHold();
    foundation.director().uaa().expireTokens();
    foundation.tkgi().uaa().expireTokens();
    assertThat(bench.observe(succeeded).note()).contains("Updating instance worker/", "(2 of 3)");

    foundation.deployer().beforeWorkers().release();
    assertThat(bench.settle(succeeded)).isInstanceOf(Observation.Passed.class);
  }

  @Test
  void aDoneTaskIsNotSuccess() {
    foundation.plant("stubborn", Variant.UNPATCHABLE);
    plan("stubborn");

    bench.apply(upgrade);

    Observation result = bench.settle(succeeded);
    assertThat(result).isInstanceOf(Observation.Failed.class);
    assertThat(result.note()).contains("apply-addons failed again", "1 errored");
  }

  @Test
  void aFailedDeployIsReportedInBoshsWords() {
    foundation.configs().save("runtime-fluentd", Rig.FLUENTD);

    bench.apply(upgrade);

    assertThat(bench.settle(succeeded).note())
        .contains(
            "Colocated job 'pre-start-script' is already added to the instance group 'worker'");
  }

  @Test
  void aRequestThatMayHaveLandedIsNeverSentAgain() {
    rig.tkgi.answer(Request.write("/v1/clusters"), 1, 504);
    bench.losePatience();

    assertTrouble(() -> bench.apply(upgrade), Trouble.NO_ANSWER, "504");
    assertTrouble(
        () -> bench.apply(upgrade, Bench.RUN, true), Trouble.UNKNOWABLE, "not sent again");
    assertThat(rig.tkgi.journal()).filteredOn(Request::isWrite).hasSize(1);
  }

  @Test
  void aLoginThatFailsJustBeforeTheRequestIsSafeToRetry() {
    rig.tkgi.answer(Request.write("/v1/clusters"), 1, 401);
    rig.tkgiUaa.dropReply(Request.any(), 1);

    assertTrouble(() -> bench.apply(upgrade), Trouble.UNREACHABLE, "UAA");
    assertThat(foundation.journal().effects()).isEmpty();
  }

  @Test
  void joinsAnUpgradeThatSomebodyHasJustStarted() {
    foundation.broker().beforeStart().apply();
    foundation.broker().upgrade(cluster);

    assertThat(bench.apply(upgrade).effect()).isEqualTo(Receipt.Effect.FOUND);
    assertThat(foundation.journal().actions()).containsExactly(Action.UPGRADE);
  }

  @Test
  void sendsNothingIfTheFixOrTheVersionHasChanged() {
    foundation.configs().delete("by-hand");
    assertTrouble(() -> bench.apply(upgrade), Trouble.REFUSED, "'by-hand'");

    foundation.broker().setVersion("1.19.0-build.4");
    assertTrouble(() -> bench.apply(upgrade), Trouble.REFUSED, "1.19.0-build.4");
    assertThat(foundation.journal().effects()).isEmpty();
  }

  @Test
  void waitsWhileAnotherDeployHoldsTheLock() throws InterruptedException {
    foundation.deployer().beforeWorkers().apply();
    Thread colleague = new Thread(() -> foundation.deployer().deploy(cluster, Pace.NONE));
    colleague.start();
    foundation.deployer().beforeWorkers().awaitHold();

    assertThat(bench.observe(idle)).isInstanceOf(Observation.Pending.class);
    assertTrouble(() -> bench.apply(upgrade), Trouble.BUSY, "locked by BOSH task");

    foundation.deployer().beforeWorkers().release();
    colleague.join();
    assertThat(bench.observe(idle)).isInstanceOf(Observation.Passed.class);
  }

  @Test
  void aManualUpgradeIsNoticedAfterItHasEndedAndAPlainDeployIsNotOne() {
    ServiceInstance stubborn = foundation.plant("stubborn", Variant.UNPATCHABLE);
    Diagnosis planned = bench.plan(Map.of("cluster", "stubborn", "upgrade", "manual"));
    Check started = Bench.check(planned, "UpgradeStarted");

    foundation.deployer().deploy(stubborn, Pace.NONE);
    assertThat(bench.observe(started).note()).contains("tkgi upgrade-cluster stubborn");

    foundation.broker().backdate(stubborn);
    assertThat(bench.observe(started)).isInstanceOf(Observation.Passed.class);
    assertThat(bench.observe(Bench.check(planned, "UpgradeSucceeded")))
        .isInstanceOf(Observation.Failed.class);
  }
}
