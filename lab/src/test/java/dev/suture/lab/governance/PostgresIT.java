package dev.suture.lab.governance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.audit.AuditRecord;
import dev.suture.lab.Lab;
import dev.suture.lab.proxy.Request;
import dev.suture.lab.proxy.Rule;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import dev.suture.postgres.PostgresServer;
import dev.suture.programs.LocalPostgres;
import dev.suture.run.Event;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedLab.class)
class PostgresIT {
  private PostgresServer postgres;
  private String database;
  private TestWorker worker;

  @BeforeEach
  void startWorker(Lab lab) {
    postgres = PostgresServer.shared();
    database = postgres.newDatabase();
    worker = TestWorker.on(lab).configure(this::usePostgres).start();
  }

  @AfterEach
  void stopWorker() {
    if (worker != null) {
      worker.close();
    }
  }

  @Test
  void twoWorkersAskedAtOnceMakeOneRunAndCountItOnce() {
    try (TestWorker sibling = worker.sibling()) {
      Fault fault = Fault.plant(worker);
      List<String> ids =
          Stream.of(worker, sibling, worker, sibling)
              .map(
                  asked ->
                      CompletableFuture.supplyAsync(
                          () -> asked.run(Fault.RUNBOOK, fault.guest().parameters())))
              .toList()
              .stream()
              .map(CompletableFuture::join)
              .toList();
      assertThat(ids).containsOnly(ids.get(0));

      sibling.approve(ids.get(0));

      worker.awaitOutcome(ids.get(0), "fixed");
      assertThat(fault.writes()).isEqualTo(Fault.FIX);
      assertThat(sibling.cli("runs", "-o", "json").json()).hasSize(1);
      String finished = "suture_runs_finished_total";
      await()
          .until(
              () -> new Trail(worker).metric(finished) + new Trail(sibling).metric(finished) == 1);
      new Trail(sibling).assertIntact();
    }
  }

  @Test
  void anOutageDelaysAChangeButNotAnUndoAndLosesNoRecord() throws IOException {
    Trail trail = new Trail(worker);
    Fault undone = Fault.plantSlow(worker);
    Fault delayed = Fault.plant(worker);
    String cancelled = undone.startApproved();
    JsonNode verifying = worker.awaitState(cancelled, "verifying");
    Rule firstChange = worker.proxy().holdReply(Request.write("POST", delayed.namespace()), 1);
    String fixed = delayed.startApproved();
    firstChange.awaitHit();

    postgres.cutOff(database);
    firstChange.release();
    new TemporalCli(worker).workflow(verifying, "cancel");

    await().until(undone::isUntouched);
    await().until(() -> trail.metric("suture_retries_total{step=\"Record\"}") > 0);
    assertThat(delayed.writes()).containsExactly("create secrets");

    postgres.restore(database);

    await().until(() -> trail.metric("suture_store_up") == 1);
    worker.awaitOutcome(fixed, "fixed");
    worker.awaitOutcome(cancelled, "cancelled");
    assertThat(delayed.writes()).isEqualTo(Fault.FIX);
    assertThat(trail.of(fixed))
        .extracting(AuditRecord::type)
        .filteredOn(type -> type.startsWith("change-"))
        .containsExactly("change-intended", "change-made", "change-intended", "change-made");
    assertThat(trail.texts(cancelled, Event.Type.UNDONE)).hasSize(2);
    trail.assertIntact();
  }

  private void usePostgres(ObjectNode config) {
    config
        .withObject("/storage/postgres")
        .put("url", postgres.url(database))
        .put("user", LocalPostgres.USER)
        .put("password", "file:" + postgres.passwordFile());
  }
}
