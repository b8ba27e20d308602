package dev.suture.lab.governance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.audit.AuditRecord;
import dev.suture.audit.Verification;
import dev.suture.json.Json;
import dev.suture.json.Labelled;
import dev.suture.lab.testing.TestWorker;
import java.net.http.HttpResponse;
import java.util.List;

/** What a worker's API says of its audit trail and metrics. */
record Trail(TestWorker worker) {

  List<AuditRecord> of(String run) {
    return List.of(Json.read(get("/api/v1/runs/" + run + "/events"), AuditRecord[].class));
  }

  List<String> texts(String run, Labelled type) {
    return of(run).stream().filter(record -> record.is(type)).map(AuditRecord::text).toList();
  }

  JsonNode progress(String run) {
    return Json.read(get("/api/v1/runs/" + run + "/progress"), JsonNode.class);
  }

  void assertIntact() {
    Verification verification = Json.read(get("/api/v1/audit/verify"), Verification.class);
    assertThat(verification.problems()).isEmpty();
    assertThat(verification.records()).isPositive();
  }

  /** The sum of the series that start with this text. */
  double metric(String prefix) {
    return get("/metrics")
        .lines()
        .filter(line -> line.startsWith(prefix))
        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
        .sum();
  }

  private String get(String path) {
    HttpResponse<String> response = worker.http("GET", path, "viewer", "");
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.body();
  }
}
