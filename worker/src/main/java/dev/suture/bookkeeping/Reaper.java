package dev.suture.bookkeeping;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.suture.launch.Executions;
import dev.suture.launch.SweepPace;
import dev.suture.launch.TemporalUnavailableException;
import dev.suture.recovery.LostRecords;
import dev.suture.run.Run;
import dev.suture.store.Store;
import dev.suture.store.StoreUnavailableException;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.client.WorkflowClient;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Closes runs whose workflow ended without finishing them. Terminating, resetting or timing out a
 * workflow runs none of its code, so nothing else would. Every worker may run one.
 */
public final class Reaper implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Reaper.class);

  /** Above this many open runs, one search is cheaper than asking about each. */
  private static final int FEW = 10;

  /** A run younger than this is not given up merely because Temporal cannot find it. */
  private static final Duration GRACE = Duration.ofMinutes(1);

  private final Executions executions;
  private final LostRecords lost;
  private final Store store;
  private final Clock clock;
  private final SweepPace pace;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("reaper").build());

  public Reaper(WorkflowClient client, Store store, Clock clock) {
    this.executions = new Executions(client);
    this.lost = new LostRecords(client, store);
    this.store = store;
    this.clock = clock;
    this.pace = new SweepPace(() -> store.runs().unfinishedIds().size(), System::nanoTime);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task never throws, and close() ends it.
  public void start(Duration every) {
    timer.scheduleWithFixedDelay(this::sweepOrLog, 0, every.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Closes a run only on Temporal's word about that very execution, and throws on any error. */
  public void sweep() {
    List<String> open = store.runs().unfinishedIds();
    Set<String> running = open.size() > FEW ? listedAsRunning() : Set.of();
    for (String id : open) {
      if (!running.contains(id)) {
        Run run = store.runs().get(id).run();
        Optional<DescribeWorkflowExecutionResponse> found = executions.describe(run);
        if (found.isPresent()) {
          closeIfEnded(run, found.get().getWorkflowExecutionInfo().getStatus());
        } else if (run.startedAt().plus(GRACE).isBefore(clock.instant())) {
          close(
              run,
              "Temporal no longer has the run's workflow",
              store.losses().anySince(run.startedAt()));
        }
      }
    }
  }

  private Set<String> listedAsRunning() {
    try {
      return executions.listedAsRunning();
    } catch (TemporalUnavailableException e) {
      // Search has a database of its own, and can be down by itself.
      return Set.of();
    }
  }

  private void closeIfEnded(Run run, WorkflowExecutionStatus status) {
    String how =
        switch (status) {
          case WORKFLOW_EXECUTION_STATUS_TERMINATED -> "was terminated or reset";
          case WORKFLOW_EXECUTION_STATUS_TIMED_OUT -> "timed out";
          case WORKFLOW_EXECUTION_STATUS_FAILED -> "failed";
          case WORKFLOW_EXECUTION_STATUS_CANCELED, WORKFLOW_EXECUTION_STATUS_COMPLETED -> "ended";
          default -> null;
        };
    if (how == null || store.repairs().complete(run.id())) {
      return;
    }
    // A workflow completes only after the store has taken its ending, so the store has lost that.
    boolean mayLackRecords =
        status == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_COMPLETED
            || store.losses().anySince(run.startedAt());
    boolean unknown = mayLackRecords && !lost.recover(Executions.execution(run));
    close(run, "The workflow " + how + " in Temporal before the run had finished", unknown);
  }

  private void close(Run run, String why, boolean changesUnknown) {
    boolean closed =
        changesUnknown
            ? store.journal().abandonUnknown(run.id(), why)
            : store.journal().abandon(run.id(), why);
    if (closed) {
      LOG.warn("Closed run {}: {}", run.id(), why);
      // A reset leaves a copy that keeps the workflow id. Once woken, it sees this and ends.
      executions.wake(run.workflowId());
    }
  }

  private void sweepOrLog() {
    try {
      pace.runIfDue(this::sweep);
    } catch (TemporalUnavailableException | StoreUnavailableException e) {
      LOG.debug("Could not look for abandoned runs: {}", e.getMessage());
    } catch (RuntimeException e) {
      LOG.warn("Could not look for abandoned runs", e);
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(timer, Duration.ofSeconds(5))) {
      LOG.debug("A sweep was still under way at shutdown");
    }
  }
}
