package dev.suture.recovery;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.suture.audit.Action;
import dev.suture.audit.Head;
import dev.suture.launch.Executions;
import dev.suture.launch.Setup;
import dev.suture.launch.SweepPace;
import dev.suture.run.RunIds;
import dev.suture.store.Store;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.workflow.v1.WorkflowExecutionInfo;
import io.temporal.client.WorkflowClient;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compares the store with Temporal, since either can be restored or replaced without the other.
 * Every worker runs one.
 *
 * <ul>
 *   <li>Before any work is taken, and then at every sweep: the store must hold the {@link
 *       StoreMark}, and a finished run must have no running workflow.
 *   <li>Once after the start, and after every loss of records: each workflow that Temporal lists is
 *       compared with its run.
 * </ul>
 */
public final class Reconciler implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);

  private final Store store;
  private final Setup setup;
  private final Executions executions;
  private final StoreMark mark;
  private final LostRecords lost;
  private final StaleWorkflows stale;
  private final SweepPace pace;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("reconciler").build());

  private @Nullable Head marked;
  private boolean comparedAll;
  private final Set<String> failing = ConcurrentHashMap.newKeySet();

  public Reconciler(WorkflowClient client, Store store, Setup setup) {
    this.store = store;
    this.setup = setup;
    executions = new Executions(client);
    mark = new StoreMark(client, setup.taskQueue());
    lost = new LostRecords(client, store);
    pace = new SweepPace(() -> store.runs().unfinishedIds().size(), System::nanoTime);
    stale = new StaleWorkflows(executions, store, setup.clock());
  }

  /** The checks that need no worker. A failure is logged, and the next sweep tries again. */
  public void check() {
    attempt("keep the store's mark in Temporal", this::followHead);
    attempt("look for stale workflows", () -> pace.runIfDue(this::stopWorkflowsOfFinishedRuns));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The tasks never throw, and close() ends them.
  public void start(Duration every) {
    timer.scheduleWithFixedDelay(this::sweep, 0, every.toMillis(), TimeUnit.MILLISECONDS);
    // Temporal has no other trace of a freeze or a token, so these do not wait for a sweep.
    store.addListener(
        (record, run) -> {
          if (run == null && !record.is(Action.REFUSED) && !timer.isShutdown()) {
            attempt("keep the store's mark in Temporal", this::followHead);
          }
        });
  }

  private void sweep() {
    check();
    attempt("compare the store's runs with Temporal's", this::compareIfDue);
  }

  private synchronized void followHead() {
    Head known = marked == null ? mark.read() : marked;
    marked = known;
    store.losses().expect(known);
    Head head = store.audit().head();
    if (!head.equals(known)) {
      mark.write(head);
      marked = head;
    }
  }

  private void stopWorkflowsOfFinishedRuns() {
    Set<String> running = new HashSet<>(executions.listedAsRunning());
    store.runs().unfinishedIds().forEach(running::remove);
    running.stream().filter(id -> store.runs().find(id).isPresent()).forEach(stale::check);
  }

  private void compareIfDue() {
    boolean afterLoss = store.losses().pending();
    if (comparedAll && !afterLoss) {
      return;
    }
    for (WorkflowExecutionInfo workflow : executions.listedOn(setup.taskQueue())) {
      if (setup.catalog().find(workflow.getType().getName()).isPresent()) {
        compare(workflow, afterLoss);
      }
    }
    comparedAll = true;
    if (afterLoss) {
      store.losses().recovered();
    }
  }

  /**
   * Asking a workflow means replaying it, so one that is open and known is asked only after a loss.
   */
  private void compare(WorkflowExecutionInfo workflow, boolean afterLoss) {
    String id = RunIds.of(workflow.getExecution().getRunId());
    if (store.repairs().complete(id)) {
      return;
    }
    boolean openAndKnown =
        workflow.getStatus() == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING
            && store.runs().find(id).isPresent();
    if (openAndKnown) {
      stale.check(id);
    }
    if (afterLoss || !openAndKnown) {
      lost.recover(workflow.getExecution());
    }
  }

  private void attempt(String what, Runnable step) {
    try {
      step.run();
      failing.remove(what);
    } catch (RuntimeException e) {
      if (!timer.isShutdown() && failing.add(what)) {
        LOG.warn("Could not {}, and will try again: {}", what, e.getMessage());
      }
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
