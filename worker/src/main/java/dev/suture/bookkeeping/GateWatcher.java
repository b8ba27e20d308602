package dev.suture.bookkeeping;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.suture.authority.ConfigAudit;
import dev.suture.authority.Proposal;
import dev.suture.launch.Launcher;
import dev.suture.launch.TemporalUnavailableException;
import dev.suture.run.Gate;
import dev.suture.run.Run;
import dev.suture.store.ConflictException;
import dev.suture.store.Store;
import dev.suture.store.StoreUnavailableException;
import dev.suture.store.StoredRun;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps open gates in step with the rules: it has a run count again when its gate no longer shows
 * what the rules give. It grants nothing, since each write is judged by itself.
 */
public final class GateWatcher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(GateWatcher.class);

  /** Approvals also lapse, and halts begin, while the config stays as it is. */
  private static final Duration SWEEP_EVERY = Duration.ofMinutes(1);

  /** More gates than this take turns, so that the cost of idling stops growing with them. */
  private static final int GATES_PER_SWEEP = 500;

  private final Deque<String> due = new ArrayDeque<>();
  private final Store store;
  private final Launcher launcher;
  private final ConfigAudit audit;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("gate-watcher").build());

  public GateWatcher(Store store, Launcher launcher) {
    this.store = store;
    this.launcher = launcher;
    this.audit = new ConfigAudit(store);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task never throws, and close() ends it.
  public void start() {
    long millis = SWEEP_EVERY.toMillis();
    timer.scheduleWithFixedDelay(
        () -> sweepOrLog(GATES_PER_SWEEP), millis, millis, TimeUnit.MILLISECONDS);
  }

  /**
   * Records a config that has come into force, and reviews the gates under it. It does not wait.
   */
  public void adopted(JsonNode config) {
    audit.adopted(config);
    if (!timer.isShutdown()) {
      timer.execute(this::reviewAll);
    }
  }

  private void reviewAll() {
    due.clear();
    sweepOrLog(Integer.MAX_VALUE);
  }

  private void sweepOrLog(int most) {
    try {
      audit.flush();
      if (due.isEmpty()) {
        due.addAll(store.runs().unfinishedIds());
      }
      for (int count = 0; count < most && !due.isEmpty(); count++) {
        store.runs().find(due.remove()).map(StoredRun::run).ifPresent(this::reviewIfStale);
      }
    } catch (TemporalUnavailableException | StoreUnavailableException e) {
      LOG.debug("Could not review the open gates: {}", e.getMessage());
    } catch (RuntimeException e) {
      LOG.warn("Could not review the open gates", e);
    }
  }

  private void reviewIfStale(Run run) {
    Gate gate = run.gate();
    if (gate == null) {
      return;
    }
    try {
      if (!launcher.authority().review(run, Proposal.of(gate)).applyTo(gate).equals(gate)) {
        launcher.review(run);
      }
    } catch (ConflictException endedMeanwhile) {
      LOG.debug("Run {} ended before its gate was reviewed", run.id());
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(timer, Duration.ofSeconds(5))) {
      LOG.debug("A review was still under way at shutdown");
    }
  }
}
