package dev.suture.runbooks.pinniped;

import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Evidence;
import dev.suture.plan.Plan;
import dev.suture.plan.Stage;
import dev.suture.runbook.Parameters;
import dev.suture.runbook.Runbook;
import dev.suture.runbook.RunbookInfo;
import dev.suture.runbooks.capv.CapvTags;
import dev.suture.runbooks.carvel.PackageFacts;
import dev.suture.runbooks.pinniped.PinnipedFacts.Job;
import dev.suture.runbooks.pinniped.PinnipedFacts.JobState;
import dev.suture.runbooks.pinniped.PinnipedFacts.LoadBalancer;
import dev.suture.text.Text;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Has Pinniped's post-deploy Job run again. kapp never reruns a failed Job, and notices that one is
 * gone only at its next run.
 *
 * <p>The Job is deleted in the middle of the kick, while the package is paused. So no retry can
 * make a new Job between the deletion and the kick, and a kick that fails has destroyed nothing.
 */
public final class PinnipedJob implements Runbook<PinnipedFacts> {
  public static final String PACKAGE_NAMESPACE = "tkg-system";
  public static final String PACKAGE = "pinniped";
  public static final String NAMESPACE = "pinniped-supervisor";
  public static final String JOB = "pinniped-post-deploy-job";

  private static final String JOB_OBJECT = "Job " + NAMESPACE + "/" + JOB;

  private static final RunbookInfo INFO =
      new RunbookInfo(
          "pinniped-job",
          "Run Pinniped's post-deploy Job again after it timed out",
          CapvTags.ARTICLE,
          "kubernetes",
          "SuturePinnipedJob",
          List.of());

  @Override
  public RunbookInfo info() {
    return INFO;
  }

  /** Whether an App's error is kapp's report that the post-deploy Job failed. */
  public static boolean blamesJob(String error) {
    String line = Text.oneLine(error);
    return line.contains("waiting on reconcile job/" + JOB + " ")
        && line.contains("Finished unsuccessfully");
  }

  @Override
  public Diagnosis diagnose(PinnipedFacts facts, Parameters parameters) {
    PackageFacts install = facts.install();
    if (install == null) {
      return Diagnosis.notApplicable("The Pinniped package is not installed.");
    }
    PackageFacts.App app = install.app();
    if (app == null) {
      return Diagnosis.unknown(
          (install.object() + " has no App yet. " + install.installError()).strip());
    }
    Job job = facts.job();
    List<Evidence> evidence = evidence(app, facts);
    if (job != null && job.state() == JobState.COMPLETE) {
      return Diagnosis.notAffected("The post-deploy Job has completed.", evidence);
    }
    if (!blamesJob(app.error())) {
      return otherResult(app, evidence);
    }
    if (job != null && job.state() == JobState.RUNNING) {
      return Diagnosis.unknown(
          "A new post-deploy Job is running, so the App's error is an old one. Look again when it ends.");
    }
    if (install.paused()) {
      return Diagnosis.blocked(
          install.object() + " is paused, so nothing would make a new Job. Ask whoever paused it.",
          evidence);
    }
    return Diagnosis.affected(
        job == null
            ? "The Pinniped App failed on its post-deploy Job, which is deleted and not yet made again."
            : "The Pinniped App keeps failing on its failed post-deploy Job.",
        plan(install, facts, evidence));
  }

  /** An install under way is not called healthy, so that a follow-on waits for its result. */
  private static Diagnosis otherResult(PackageFacts.App app, List<Evidence> evidence) {
    if (!app.error().isEmpty()) {
      return Diagnosis.notAffected(
          "The Pinniped App fails, but not on its post-deploy Job.", evidence);
    }
    if (app.status().equals("Reconcile succeeded")) {
      return Diagnosis.notAffected("The Pinniped App has reconciled.", evidence);
    }
    return Diagnosis.unknown("The Pinniped App has no result yet.");
  }

  private static Plan plan(PackageFacts install, PinnipedFacts facts, List<Evidence> evidence) {
    String namespace = install.namespace();
    String name = install.name();
    Job job = facts.job();
    String failedJob = job == null ? "" : job.uid();

    List<Change> changes = new ArrayList<>();
    changes.add(
        Change.of(
            new PausePackage(namespace, name, install.uid(), failedJob),
            Check.of(new AwaitPaused(namespace, name, failedJob))));
    if (job != null) {
      changes.add(Change.of(new DeleteJob(NAMESPACE, JOB, job.uid())));
    }
    Stage stage =
        new Stage(
            "rerun-job",
            "Run the post-deploy Job again",
            preconditions(facts.loadBalancers()),
            changes,
            List.of(Check.of(new AwaitPostDeploy(namespace, name, failedJob))));
    String lock = "package/" + namespace + "/" + name;
    return Plan.of(lock, evidence, warnings(facts.loadBalancers()), List.of(stage))
        .withOptOut(optedOutBy(install, job));
  }

  /** It lists those that have an address too, so that getting one does not void the approval. */
  private static List<Check> preconditions(List<LoadBalancer> loadBalancers) {
    List<String> services = loadBalancers.stream().map(LoadBalancer::name).sorted().toList();
    return services.isEmpty() ? List.of() : List.of(Check.of(new AwaitLoadBalancers(services)));
  }

  private static List<String> warnings(List<LoadBalancer> loadBalancers) {
    List<String> warnings = new ArrayList<>();
    warnings.add(
        "The Job restarts the Pinniped supervisor and Dex, so logins may fail for a moment.");
    if (loadBalancers.stream().anyMatch(service -> service.address().isEmpty())) {
      warnings.add(
          "Without a load balancer address the Job would fail again, so the run waits for one before it changes anything.");
    }
    return warnings;
  }

  private static @Nullable String optedOutBy(PackageFacts install, @Nullable Job job) {
    if (install.optedOut()) {
      return install.object();
    }
    return job != null && job.optedOut() ? JOB_OBJECT : null;
  }

  private static List<Evidence> evidence(PackageFacts.App app, PinnipedFacts facts) {
    List<Evidence> evidence = new ArrayList<>();
    String result = app.error().isEmpty() ? app.status() : app.error();
    evidence.add(new Evidence("App " + PACKAGE_NAMESPACE + "/" + PACKAGE, result));
    evidence.add(new Evidence(JOB_OBJECT, describe(facts.job())));
    for (LoadBalancer service : facts.loadBalancers()) {
      String address =
          service.address().isEmpty() ? "with no address yet" : "at " + service.address();
      evidence.add(new Evidence("Service " + service.name(), "LoadBalancer " + address));
    }
    return evidence;
  }

  private static String describe(@Nullable Job job) {
    if (job == null) {
      return "Absent";
    }
    return switch (job.state()) {
      case RUNNING -> "Running";
      case COMPLETE -> "Complete";
      case FAILED -> "Failed with " + job.failure();
    };
  }
}
