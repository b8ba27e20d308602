package dev.suture.runbooks.pinniped;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Digest;
import dev.suture.plan.Evidence;
import dev.suture.plan.Plan;
import dev.suture.plan.Reversibility;
import dev.suture.plan.Stage;
import dev.suture.plan.Verdict;
import dev.suture.runbook.Parameters;
import dev.suture.runbooks.carvel.PackageFacts;
import dev.suture.runbooks.pinniped.PinnipedFacts.Job;
import dev.suture.runbooks.pinniped.PinnipedFacts.JobState;
import dev.suture.runbooks.pinniped.PinnipedFacts.LoadBalancer;
import java.util.List;
import org.junit.jupiter.api.Test;

class PinnipedJobTest {
  private static final String JOB_ERROR =
      """
      kapp: Error: waiting on reconcile job/pinniped-post-deploy-job (batch/v1) namespace: pinniped-supervisor:
        Finished unsuccessfully (Failed with reason BackoffLimitExceeded: Job has reached the specified backoff limit)
      """;
  private static final PackageFacts FAILING = install("Reconcile failed", JOB_ERROR, false);
  private static final Job FAILED = new Job("old", JobState.FAILED, "BackoffLimitExceeded", false);

  @Test
  void deletesTheJobInTheMiddleOfTheKickAndKeepsItsReason() {
    Plan plan = diagnose(FAILING, FAILED).plan();

    List<Change> changes = plan.stages().get(0).changes();
    assertThat(changes).extracting(Change::kind).containsExactly("PausePackage", "DeleteJob");
    assertThat(changes.get(0).reversibility()).isEqualTo(Reversibility.TEMPORARY);
    assertThat(changes.get(0).then()).extracting(Check::kind).containsExactly("AwaitPaused");
    assertThat(changes.get(1).spec().path("uid").asText()).isEqualTo("old");
    assertThat(plan.evidence())
        .extracting(Evidence::text)
        .contains("Failed with BackoffLimitExceeded");
    assertThat(plan.warnings()).singleElement().asString().contains("logins");
  }

  @Test
  void aJobDeletedByHandNeedsOnlyTheKick() {
    assertThat(diagnose(FAILING, null).plan().stages().get(0).changes())
        .extracting(Change::kind)
        .containsExactly("PausePackage");
  }

  @Test
  void theOldErrorBesideANewJobIsNoProof() {
    assertThat(diagnose(FAILING, new Job("new", JobState.RUNNING, "", false)).verdict())
        .isEqualTo(Verdict.UNKNOWN);
    assertThat(diagnose(FAILING, new Job("new", JobState.COMPLETE, "", false)).verdict())
        .isEqualTo(Verdict.NOT_AFFECTED);
  }

  @Test
  void aSlowRetryDoesNotHideTheFault() {
    assertThat(diagnose(install("Reconciling", JOB_ERROR, false), FAILED).verdict())
        .isEqualTo(Verdict.AFFECTED);
  }

  @Test
  void anotherJobsFailureIsNotThisFault() {
    String error = JOB_ERROR.replace("post-deploy-job", "post-deploy-job-2");

    assertThat(diagnose(install("Reconcile failed", error, false), FAILED).verdict())
        .isEqualTo(Verdict.NOT_AFFECTED);
  }

  @Test
  void anInstallUnderWayIsNotCalledHealthy() {
    assertThat(diagnose(null, null).verdict()).isEqualTo(Verdict.NOT_APPLICABLE);
    assertThat(diagnose(install("Reconciling", "", false), FAILED).verdict())
        .isEqualTo(Verdict.UNKNOWN);
  }

  @Test
  void refusesAPackageThatSomebodyPaused() {
    Diagnosis diagnosis = diagnose(install("Canceled/paused", JOB_ERROR, true), FAILED);

    assertThat(diagnosis.verdict()).isEqualTo(Verdict.BLOCKED);
    assertThat(diagnosis.reason()).contains("is paused");
  }

  @Test
  void honoursAnOptOutOnTheJob() {
    Job optedOut = new Job("old", JobState.FAILED, "BackoffLimitExceeded", true);

    assertThat(diagnose(FAILING, optedOut).plan().optedOutBy()).startsWith("Job ");
  }

  @Test
  void waitsForALoadBalancerWhoseAddressDoesNotVoidTheApproval() {
    Stage waiting = diagnose(FAILING, FAILED, new LoadBalancer("ns/lb", "")).plan().stages().get(0);
    Stage up =
        diagnose(FAILING, FAILED, new LoadBalancer("ns/lb", "lb.example")).plan().stages().get(0);

    assertThat(waiting.preconditions())
        .extracting(Check::kind)
        .containsExactly("AwaitLoadBalancers");
    assertThat(Digest.of("run", 1, up)).isEqualTo(Digest.of("run", 1, waiting));
  }

  @Test
  void aNodePortServiceIsNotWaitedFor() {
    assertThat(diagnose(FAILING, FAILED).plan().stages().get(0).preconditions()).isEmpty();
  }

  private static Diagnosis diagnose(PackageFacts install, Job job, LoadBalancer... services) {
    PinnipedFacts facts = new PinnipedFacts(install, job, List.of(services));
    return new PinnipedJob().diagnose(facts, Parameters.NONE);
  }

  private static PackageFacts install(String status, String error, boolean paused) {
    PackageFacts.App app = new PackageFacts.App(status, error, true);
    return new PackageFacts(
        "tkg-system", "pinniped", "uid", "0.4.4", paused, false, "", List.of(), app);
  }
}
