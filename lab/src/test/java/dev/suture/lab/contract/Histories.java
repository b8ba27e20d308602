package dev.suture.lab.contract;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;

/** Reads workflow histories from the lab's Temporal. */
public final class Histories {
  private Histories() {}

  public static WorkflowExecutionHistory of(TestWorker worker, JsonNode run) {
    WorkflowServiceStubs temporal =
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder()
                .setTarget(SharedLab.lab().temporal().address())
                .build());
    try {
      WorkflowClientOptions options =
          WorkflowClientOptions.newBuilder().setNamespace(worker.temporalNamespace()).build();
      return WorkflowClient.newInstance(temporal, options)
          .fetchHistory(run.path("workflowId").asText(), run.path("executionId").asText());
    } finally {
      temporal.shutdownNow();
    }
  }

  /** The history with its payloads readable, unlike the JSON form, which has them in base64. */
  public static String decoded(TestWorker worker, JsonNode run) {
    return of(worker, run).getHistory().toString();
  }
}
