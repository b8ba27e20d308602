package dev.suture.lab.bosh;

import dev.suture.lab.cluster.Json;

/** One of the Director's numbered errors: a reply to a request, or the end of a task. */
final class BoshError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final int code;

  BoshError(int status, int code, String description) {
    super(description);
    this.status = status;
    this.code = code;
  }

  static BoshError inTask(int code, String description) {
    return new BoshError(500, code, description);
  }

  int code() {
    return code;
  }

  Answer answer() {
    return Answer.json(status, Json.object().put("code", code).put("description", getMessage()));
  }
}
