package dev.suture.lab.chaos;

import dev.suture.json.Labelled;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.proxy.Request;
import java.util.List;

/** Each write that a runbook sends, as it looks from outside. */
enum Write implements Labelled {
  CREATE_SECRET("POST", "/secrets", ""),
  ATTACH_OVERLAY("PATCH", "/packageinstalls/", "add .*ytt-paths"),
  DETACH_OVERLAY("PATCH", "/packageinstalls/", "remove .*overlay"),
  DELETE_SECRET("DELETE", "/secrets/", ""),
  SET_IMAGE("PATCH", "/deployments/", "add .*image-set-by"),
  RESTORE_IMAGE("PATCH", "/deployments/", "remove .*image-set-by"),
  PAUSE_PACKAGE("PATCH", "/packageinstalls/", "add /spec/paused"),
  DELETE_JOB("DELETE", "/jobs/", ""),
  RESUME_PACKAGE("PATCH", "/packageinstalls/", "remove /spec/paused"),
  PATCH_CLUSTER("PATCH", "/clusters/", "add /spec/topology/version"),
  UPLOAD_RELEASE("POST", "/releases", ""),
  SAVE_CONFIG("POST", "/configs", ""),
  UPGRADE_CLUSTER("PATCH", "/v1/clusters", ""),
  DELETE_CONFIG("DELETE", "/configs", ""),
  /** These two go to the worker's own disk, and are no requests. */
  EDIT_BOM("", "", ""),
  RESTORE_BOM("", "", "");

  private final String method;
  private final String pathPart;
  private final String operation;

  /** The operation is a pattern for "op path" in a JSON Patch. Other requests have none. */
  Write(String method, String pathPart, String operation) {
    this.method = method;
    this.pathPart = pathPart;
    this.operation = operation;
  }

  boolean matches(Request request) {
    return Request.write(method, pathPart).test(request)
        && (operation.isEmpty()
            || operations(request).stream().anyMatch(each -> each.matches(operation + ".*")));
  }

  /** Whether the request does nothing but move a resource version, with a passing annotation. */
  static boolean isFence(Request request) {
    String harmless =
        "replace /metadata/resourceVersion|\\w+ /metadata/annotations(/suture.dev~1fence)?";
    return request.method().equals("PATCH")
        && request.body().contains("suture.dev~1fence")
        && operations(request).stream().allMatch(each -> each.matches(harmless));
  }

  /** Which of the run's stages must have been approved first, counting from 1. */
  int stage() {
    return this == UPGRADE_CLUSTER ? 2 : 1;
  }

  boolean isPointOfNoReturn() {
    return this == DELETE_JOB || this == PATCH_CLUSTER || this == UPGRADE_CLUSTER;
  }

  private static List<String> operations(Request request) {
    return Json.yaml("{\"patch\": " + request.body() + "}")
        .path("patch")
        .valueStream()
        .map(each -> each.path("op").asText() + " " + each.path("path").asText())
        .toList();
  }
}
