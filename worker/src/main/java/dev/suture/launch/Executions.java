package dev.suture.launch;

import static dev.suture.launch.TemporalCalls.ifFound;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import dev.suture.lifecycle.RunSignals;
import dev.suture.run.Request;
import dev.suture.run.Run;
import dev.suture.run.RunIds;
import dev.suture.store.ConflictException;
import io.temporal.api.common.v1.Payloads;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.workflow.v1.WorkflowExecutionInfo;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.api.workflowservice.v1.ListWorkflowExecutionsRequest;
import io.temporal.api.workflowservice.v1.ListWorkflowExecutionsResponse;
import io.temporal.api.workflowservice.v1.SignalWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.TerminateWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc.WorkflowServiceBlockingStub;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowTargetOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What Suture asks of a run's workflow. Each call goes through {@link TemporalCalls}. */
public final class Executions {
  private static final Duration PATIENCE_FOR_CLOSE = Duration.ofSeconds(5);

  private final WorkflowClient client;
  private final TemporalCalls calls;

  public Executions(WorkflowClient client) {
    this.client = client;
    this.calls = new TemporalCalls(client);
  }

  /** Empty only if Temporal says that the namespace has no such execution. */
  public Optional<DescribeWorkflowExecutionResponse> describe(Run run) {
    DescribeWorkflowExecutionRequest request =
        DescribeWorkflowExecutionRequest.newBuilder()
            .setNamespace(client.getOptions().getNamespace())
            .setExecution(execution(run))
            .build();
    return calls.read(() -> ifFound(() -> service().describeWorkflowExecution(request)));
  }

  /** The ids of the runs that Temporal's search, which lags a little, shows as running. */
  public Set<String> listedAsRunning() {
    Set<String> ids = new HashSet<>();
    list(
        "ExecutionStatus = 'Running'",
        found -> ids.add(RunIds.of(found.getExecution().getRunId())));
    return ids;
  }

  /** Every execution on a task queue, open or closed, that Temporal still has. */
  public List<WorkflowExecutionInfo> listedOn(String taskQueue) {
    String quoted = "'" + taskQueue.replace("\\", "\\\\").replace("'", "\\'") + "'";
    List<WorkflowExecutionInfo> all = new ArrayList<>();
    list("TaskQueue = " + quoted, all::add);
    return all;
  }

  /** Each page has a deadline of its own. */
  private void list(String query, Consumer<WorkflowExecutionInfo> each) {
    ListWorkflowExecutionsRequest.Builder request =
        ListWorkflowExecutionsRequest.newBuilder()
            .setNamespace(client.getOptions().getNamespace())
            .setQuery(query);
    do {
      ListWorkflowExecutionsResponse page =
          calls.read(() -> service().listWorkflowExecutions(request.build()));
      page.getExecutionsList().forEach(each);
      request.setNextPageToken(page.getNextPageToken());
    } while (!request.getNextPageToken().isEmpty());
  }

  /** Ends the run's own execution without running any of its code. */
  public void terminate(Run run, String reason) {
    TerminateWorkflowExecutionRequest request =
        TerminateWorkflowExecutionRequest.newBuilder()
            .setNamespace(client.getOptions().getNamespace())
            .setIdentity(client.getOptions().getIdentity())
            .setWorkflowExecution(execution(run))
            .setReason(reason)
            .build();
    calls.write(() -> ifFound(() -> service().terminateWorkflowExecution(request)));
  }

  /** Throws {@link WorkflowExecutionAlreadyStarted} if the workflow id is in use. */
  WorkflowExecution start(String type, WorkflowOptions options, Request request) {
    return calls.write(() -> client.newUntypedWorkflowStub(type, options).start(request));
  }

  /** Returns once a finished run's workflow has closed, in whatever way, and freed its id. */
  void awaitClose(Run finished) {
    WorkflowStub workflow =
        client.newUntypedWorkflowStub(
            WorkflowTargetOptions.newBuilder().setWorkflowExecution(execution(finished)).build());
    if (!calls.read(() -> closesSoon(workflow))) {
      throw new TemporalUnavailableException(
          "run " + finished.id() + " has finished, but its workflow is still open; try again");
    }
  }

  private static boolean closesSoon(WorkflowStub workflow) {
    try {
      workflow.getResult(PATIENCE_FOR_CLOSE.toSeconds(), TimeUnit.SECONDS, JsonNode.class);
      return true;
    } catch (WorkflowFailedException closedWithoutResult) {
      return true;
    } catch (TimeoutException stillOpen) {
      return false;
    }
  }

  /** Throws {@link ConflictException} if the run's own execution is no longer open. */
  void signal(Run run, String name, JsonNode payload) {
    if (!send(execution(run), name, payload)) {
      throw new ConflictException(run.id(), "run " + run.id() + " has already ended");
    }
  }

  /** Sends a recheck to whichever execution now has this workflow id, if one does. */
  public void wake(String workflowId) {
    WorkflowExecution latest = WorkflowExecution.newBuilder().setWorkflowId(workflowId).build();
    send(latest, RunSignals.RECHECK, Json.object());
  }

  private boolean send(WorkflowExecution to, String name, JsonNode payload) {
    SignalWorkflowExecutionRequest request =
        SignalWorkflowExecutionRequest.newBuilder()
            .setNamespace(client.getOptions().getNamespace())
            .setIdentity(client.getOptions().getIdentity())
            .setRequestId(UUID.randomUUID().toString())
            .setWorkflowExecution(to)
            .setSignalName(name)
            .setInput(client.getOptions().getDataConverter().toPayloads(payload).orElseThrow())
            .build();
    return calls.write(() -> ifFound(() -> service().signalWorkflowExecution(request))).isPresent();
  }

  /** What an execution was started with. */
  JsonNode input(WorkflowExecution execution) {
    return calls.read(
        () -> {
          try (Stream<HistoryEvent> history =
              client.streamHistory(execution.getWorkflowId(), execution.getRunId())) {
            HistoryEvent first = history.findFirst().orElseThrow();
            return decode(first.getWorkflowExecutionStartedEventAttributes().getInput());
          }
        });
  }

  JsonNode decode(Payloads payloads) {
    JsonNode value =
        client
            .getOptions()
            .getDataConverter()
            .fromPayloads(0, Optional.of(payloads), JsonNode.class, JsonNode.class);
    return requireNonNullElse(value, Json.object());
  }

  private WorkflowServiceBlockingStub service() {
    return client.getWorkflowServiceStubs().blockingStub();
  }

  public static WorkflowExecution execution(Run run) {
    return WorkflowExecution.newBuilder()
        .setWorkflowId(run.workflowId())
        .setRunId(run.executionId())
        .build();
  }
}
