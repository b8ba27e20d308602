package dev.suture.launch;

import dev.suture.run.Request;
import dev.suture.run.Run;
import dev.suture.run.RunIds;
import dev.suture.run.State;
import dev.suture.store.ConflictException;
import dev.suture.store.Store;
import dev.suture.store.StoreUnavailableException;
import dev.suture.store.StoredRun;
import dev.suture.text.BadInputException;
import dev.suture.text.Text;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowOptions;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a subject's workflow, or joins the one that is open. It checks nobody's authority. */
final class WorkflowStarts {
  private static final Logger LOG = LoggerFactory.getLogger(WorkflowStarts.class);

  /** Temporal documents 200 bytes for a summary. */
  private static final int LONGEST_SUMMARY = 180;

  private final Executions executions;
  private final Store store;
  private final Setup setup;

  WorkflowStarts(Executions executions, Store store, Setup setup) {
    this.executions = executions;
    this.store = store;
    this.setup = setup;
  }

  Started launch(Subject subject, Request request) {
    String summary = (request.undoes() == null ? "" : "Undo ") + subject.describe();
    // No eager start: it would keep every run on the worker that the alerts happen to reach.
    WorkflowOptions options =
        WorkflowOptions.newBuilder()
            .setWorkflowId(subject.workflowId())
            .setTaskQueue(setup.taskQueue())
            .setStaticSummary(Text.shorten(Text.markdown(summary), LONGEST_SUMMARY))
            .build();
    while (true) {
      try {
        Run run = starting(subject, executions.start(subject.runbook(), options, request), request);
        announce(run);
        return new Started(run, false);
      } catch (ReplyLostException lost) {
        throw lost.meaning(
            "It is not known whether a run of %s has started: see 'suture runs'. Asking again is safe, since it joins an open run."
                .formatted(subject.describe()));
      } catch (WorkflowExecutionAlreadyStarted e) {
        Optional<Run> stored = findIfAvailable(RunIds.of(e.getExecution().getRunId()));
        if (stored.isEmpty() || stored.get().state() != State.FINISHED) {
          return new Started(join(subject, e.getExecution(), stored, request), true);
        }
        // A run is stored as finished just before its workflow closes. Joining it in between would
        // answer this request with a result from before it was made.
        executions.awaitClose(stored.get());
      }
    }
  }

  private Run join(Subject subject, WorkflowExecution open, Optional<Run> stored, Request wanted) {
    String id = RunIds.of(open.getRunId());
    Run run;
    boolean sameFollowOns = true;
    // The store does not hold the follow-ons that a run was handed, so only Temporal can compare
    // them.
    if (stored.isPresent() && wanted.then().isEmpty()) {
      run = stored.get();
    } else {
      Request theirs = requestOf(id, open);
      sameFollowOns = wanted.then().isEmpty() || wanted.then().equals(theirs.then());
      run = starting(subject, open, theirs);
      announce(run);
    }
    if (run.parameters().equals(wanted.parameters())
        && Objects.equals(run.undoes(), wanted.undoes())
        && sameFollowOns) {
      return run;
    }
    String purpose =
        run.undoes() == null ? "with parameters " + run.parameters() : "to undo " + run.undoes();
    throw new ConflictException(
        id,
        "run %s is already open for %s, %s; wait for it or cancel it"
            .formatted(id, subject.describe(), purpose));
  }

  private Request requestOf(String id, WorkflowExecution open) {
    try {
      return Requests.read(executions.input(open));
    } catch (BadInputException e) {
      throw new ConflictException(
          id, "run " + id + " is already open, with input that cannot be read");
    }
  }

  private Run starting(Subject subject, WorkflowExecution execution, Request request) {
    return Run.starting(
        subject.workflowId(),
        execution.getRunId(),
        subject.runbook(),
        subject.name(),
        request,
        setup.clock().instant().truncatedTo(ChronoUnit.MILLIS));
  }

  private Optional<Run> findIfAvailable(String id) {
    try {
      return store.runs().find(id).map(StoredRun::run);
    } catch (StoreUnavailableException e) {
      return Optional.empty();
    }
  }

  private void announce(Run run) {
    try {
      store.journal().announce(run);
    } catch (StoreUnavailableException e) {
      LOG.warn("Run {} has started and will be stored later: {}", run.id(), e.getMessage());
    }
  }
}
