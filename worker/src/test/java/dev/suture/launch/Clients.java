package dev.suture.launch;

import dev.suture.json.Json;
import dev.suture.programs.Loopback;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;

/** Temporal clients for tests. They connect at their first call. */
public final class Clients {
  private Clients() {}

  public static WorkflowClient of(String address, String namespace) {
    return WorkflowClient.newInstance(
        WorkflowServiceStubs.newServiceStubs(
            WorkflowServiceStubsOptions.newBuilder().setTarget(address).build()),
        WorkflowClientOptions.newBuilder()
            .setNamespace(namespace)
            .setDataConverter(Json.dataConverter())
            .build());
  }

  /** For a Temporal that is down. */
  public static WorkflowClient unreachable() {
    return of(Loopback.HOST + ":" + Loopback.freePort(), "default");
  }
}
