package dev.suture.lab.carvel;

import static dev.suture.lab.carvel.CarvelKinds.SEE_ERROR;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.util.List;

/**
 * An App's status as a run changes it. As in the real controller, each step's last result stays
 * until that step runs again.
 */
final class AppStatus {
  private static final String FAILURES = "consecutiveReconcileFailures";
  private static final String SUCCESSES = "consecutiveReconcileSuccesses";

  private final ObjectNode status;

  AppStatus(JsonNode app, int earlierFailures) {
    status = app.path("status") instanceof ObjectNode old ? old.deepCopy() : Json.object();
    if (status.isEmpty() && earlierFailures > 0) {
      status.put(FAILURES, earlierFailures);
    }
  }

  JsonNode tree() {
    return status;
  }

  int failures() {
    return status.path(FAILURES).asInt();
  }

  /** The old condition stays, so a paused App can look like a fresh result. */
  void paused(long generation) {
    status.put("observedGeneration", generation).put("friendlyDescription", "Canceled/paused");
  }

  void reconciling(long generation) {
    status.put("observedGeneration", generation).put("friendlyDescription", "Reconciling");
    condition("Reconciling");
  }

  void fetched() {
    step("fetch", 0).put("startedAt", Json.now());
  }

  void secretMissing(String name) {
    String error = "secrets \"" + name + "\" not found";
    step("template", -1).put("error", error);
    failed(error, error);
  }

  void templateFailed(String stderr) {
    String error = "Templating dir: " + SEE_ERROR;
    step("template", 1).put("error", error).put("stderr", stderr);
    failed(error, stderr);
  }

  void deploying(String appLabel, List<ObjectNode> documents) {
    step("template", 0);
    ObjectNode deploy = step("deploy", 0).put("startedAt", Json.now()).put("finished", false);
    ObjectNode resources = deploy.withObject("/kapp/associatedResources");
    resources.put("label", "kapp.k14s.io/app=" + appLabel);
    ArrayNode namespaces = resources.putArray("namespaces");
    documents.stream()
        .map(document -> document.at("/metadata/namespace").asText("(cluster)"))
        .distinct()
        .forEach(namespaces::add);
    ArrayNode groupKinds = resources.putArray("groupKinds");
    documents.stream().map(AppStatus::groupKind).distinct().forEach(groupKinds::add);
  }

  void deployFailed(String stderr) {
    String error = "Deploying: " + SEE_ERROR;
    deployEnded(1).put("error", error).put("stderr", stderr);
    failed(error, stderr);
  }

  void succeeded() {
    deployEnded(0);
    condition("ReconcileSucceeded");
    status.remove(List.of(FAILURES, "usefulErrorMessage"));
    status.put(SUCCESSES, status.path(SUCCESSES).asInt() + 1);
    status.put("friendlyDescription", "Reconcile succeeded");
  }

  private void failed(String error, String usefulMessage) {
    condition("ReconcileFailed").put("message", error);
    status.remove(SUCCESSES);
    status.put(FAILURES, failures() + 1).put("usefulErrorMessage", usefulMessage);
    status.put("friendlyDescription", "Reconcile failed: " + error);
  }

  private ObjectNode deployEnded(int exitCode) {
    ObjectNode deploy = status.withObject("/deploy");
    return deploy.put("exitCode", exitCode).put("finished", true).put("updatedAt", Json.now());
  }

  private ObjectNode step(String name, int exitCode) {
    return status.putObject(name).put("exitCode", exitCode).put("updatedAt", Json.now());
  }

  private ObjectNode condition(String type) {
    return status.putArray("conditions").addObject().put("type", type).put("status", "True");
  }

  private static ObjectNode groupKind(JsonNode document) {
    String group = document.path("apiVersion").asText().replaceFirst("/?[^/]*$", "");
    return Json.object().put("group", group).put("kind", document.path("kind").asText());
  }
}
