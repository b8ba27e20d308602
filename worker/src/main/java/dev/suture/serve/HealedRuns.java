package dev.suture.serve;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.suture.run.Run;
import dev.suture.run.RunIds;
import dev.suture.run.State;
import dev.suture.scan.Finding;
import dev.suture.scan.Survey;
import dev.suture.store.ConflictException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has a waiting run read its target again once the scan no longer finds its fault. The run's own
 * reading decides whether it ends.
 */
final class HealedRuns implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HealedRuns.class);
  private static final Duration EVERY = Duration.ofSeconds(2);

  /** A run with parameters of its own may see a fault that the scan never does. */
  private static final Duration ASK_AGAIN_AFTER = Duration.ofHours(1);

  private final Supplier<List<Survey>> surveys;
  private final Function<Set<String>, List<Run>> openRunsExcept;
  private final Consumer<String> recheck;

  /** The id of the run that was asked, by its workflow id. */
  private final Cache<String, String> asked =
      CacheBuilder.newBuilder().expireAfterWrite(ASK_AGAIN_AFTER).build();

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("healed-runs").build());
  private List<Survey> handled = List.of();

  /** {@code openRunsExcept} leaves out the runs with the given workflow ids. */
  HealedRuns(
      Supplier<List<Survey>> surveys,
      Function<Set<String>, List<Run>> openRunsExcept,
      Consumer<String> recheck) {
    this.surveys = surveys;
    this.openRunsExcept = openRunsExcept;
    this.recheck = recheck;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task never throws, and close() ends it.
  void start() {
    timer.scheduleWithFixedDelay(this::sweep, 0, EVERY.toMillis(), TimeUnit.MILLISECONDS);
  }

  void sweep() {
    List<Survey> latest = surveys.get();
    if (latest.equals(handled)) {
      return;
    }
    try {
      Set<String> found = workflowIdsOfFindings(latest);
      asked.asMap().keySet().removeAll(found);
      for (Run run : openRunsExcept.apply(found)) {
        boolean surveyed = latest.stream().anyMatch(survey -> speaksOf(survey, run));
        if (surveyed && !found.contains(workflowId(run)) && !wasAsked(run)) {
          recheck(run);
        }
      }
      handled = latest;
    } catch (RuntimeException e) {
      LOG.debug("Could not look for healed runs: {}", e.getMessage());
    }
  }

  private static boolean speaksOf(Survey survey, Run run) {
    boolean waiting = run.state() == State.AWAITING_APPROVAL || run.state() == State.WAITING;
    return waiting
        && run.undoes() == null
        && survey.read()
        && survey.target().equals(run.target())
        && survey.runbook().equals(run.runbook())
        && survey.at().isAfter(run.startedAt());
  }

  private static Set<String> workflowIdsOfFindings(List<Survey> surveys) {
    Set<String> ids = new HashSet<>();
    for (Survey survey : surveys) {
      for (Finding finding : survey.findings()) {
        ids.add(RunIds.workflowId(survey.runbook(), survey.target(), finding.subject()));
      }
    }
    return ids;
  }

  /** The usual one. A run that was started in Temporal can have any other. */
  private static String workflowId(Run run) {
    return RunIds.workflowId(run.runbook(), run.target(), run.subject());
  }

  private boolean wasAsked(Run run) {
    return run.id().equals(asked.getIfPresent(workflowId(run)));
  }

  private void recheck(Run run) {
    try {
      recheck.accept(run.id());
      asked.put(workflowId(run), run.id());
    } catch (ConflictException endedMeanwhile) {
      LOG.debug("Run {} ended before it could be rechecked", run.id());
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
