package dev.suture.lab.bosh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.catalog.Catalog;
import dev.suture.catalog.ChangeHandler;
import dev.suture.catalog.CheckHandler;
import dev.suture.catalog.Observation;
import dev.suture.catalog.RunbookModule;
import dev.suture.catalog.WriteContext;
import dev.suture.execution.Planner;
import dev.suture.json.Json;
import dev.suture.lab.testing.SharedLab;
import dev.suture.plan.Change;
import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Check;
import dev.suture.plan.CheckSpec;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Receipt;
import dev.suture.plan.Verdict;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import dev.suture.targets.TargetSpec;
import dev.suture.targets.Targets;
import dev.suture.tkgi.TkgiSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Plans and takes the runbook's steps without Temporal, so that a test decides what is retried. */
final class Bench implements AutoCloseable {
  static final String RUN = "run-1";

  private static final Catalog CATALOG = Catalog.installed();

  private final Targets targets;
  private final Map<String, String> data = new HashMap<>();
  private int writes;
  private boolean unanswered;
  private Duration patience = SharedLab.PATIENCE;

  Bench(ObjectNode settings) {
    TkgiSettings parsed = Json.convert(settings, TkgiSettings.class);
    targets = new Targets(List.of(new TargetSpec(Rig.TARGET, "tkgi", null, parsed, Path.of(""))));
  }

  Target target() {
    return targets.get(Rig.TARGET);
  }

  RunbookModule module() {
    return CATALOG.module(Rig.RUNBOOK);
  }

  /** From now on a step's own waits run out after one reading. */
  void losePatience() {
    patience = Duration.ZERO;
  }

  /** From now on an undo is told that a request for its change may still be on its way. */
  void leaveARequestUnanswered() {
    unanswered = true;
  }

  Diagnosis plan(String cluster) {
    return plan(Map.of("cluster", cluster));
  }

  Diagnosis plan(Map<String, String> parameters) {
    return new Planner(CATALOG, targets).plan(Rig.RUNBOOK, Rig.TARGET, parameters);
  }

  static Change change(Diagnosis planned, String kind) {
    assertThat(planned.verdict()).as(planned.reason()).isEqualTo(Verdict.AFFECTED);
    return planned.plan().stages().stream()
        .flatMap(stage -> stage.changes().stream())
        .filter(change -> change.kind().equals(kind))
        .findFirst()
        .orElseThrow();
  }

  static <S> S spec(Change change, Class<S> type) {
    return Json.convert(change.spec(), type);
  }

  static Check check(Diagnosis planned, String kind) {
    return planned.plan().stages().stream()
        .flatMap(stage -> Stream.concat(stage.preconditions().stream(), stage.checks().stream()))
        .filter(check -> check.kind().equals(kind))
        .findFirst()
        .orElseThrow();
  }

  Receipt apply(Change change) {
    return apply(change, RUN, false);
  }

  Receipt apply(Change change, String run, boolean uncertain) {
    WriteContext context = context(run, uncertain, null);
    Receipt receipt = write(CATALOG.change(change.kind()).orElseThrow(), change, context, false);
    data.putAll(receipt.data());
    return receipt;
  }

  /** Retries as the engine does, and is uncertain once a write has been tried. */
  Receipt applyUntilAnswered(Change change) {
    int writesBefore = writes;
    while (true) {
      try {
        return apply(change, RUN, writes > writesBefore);
      } catch (TargetException e) {
        assertThat(e.trouble().retryable()).as(e.getMessage()).isTrue();
      }
    }
  }

  /** Without a receipt, the change may have landed or not. */
  Receipt undo(Change change, Receipt receipt) {
    WriteContext context = context(RUN, receipt == null, receipt);
    return write(CATALOG.change(change.kind()).orElseThrow(), change, context, true);
  }

  Observation observe(Check check) {
    return observe(CATALOG.check(check.kind()).orElseThrow(), check);
  }

  Observation settle(Check check) {
    return poll(() -> observe(check));
  }

  private <S extends CheckSpec> Observation observe(CheckHandler<S> handler, Check check) {
    return handler.observe(Json.convert(check.spec(), handler.type()), target(), data);
  }

  private static <S extends ChangeSpec> Receipt write(
      ChangeHandler<S> handler, Change change, WriteContext context, boolean undo) {
    S spec = spec(change, handler.type());
    return undo ? handler.undo(spec, context) : handler.apply(spec, context);
  }

  private Observation poll(Supplier<Observation> observer) {
    if (patience.isZero()) {
      return observer.get();
    }
    return Awaitility.await()
        .atMost(patience)
        .ignoreExceptionsMatching(e -> e instanceof TargetException t && t.trouble().retryable())
        .until(observer::get, seen -> !(seen instanceof Observation.Pending));
  }

  private WriteContext context(String run, boolean uncertain, Receipt receipt) {
    return new WriteContext() {
      @Override
      public Target target() {
        return Bench.this.target();
      }

      @Override
      public String mark() {
        return run;
      }

      @Override
      public boolean uncertain() {
        return uncertain;
      }

      @Override
      public boolean unanswered() {
        return unanswered;
      }

      @Override
      public Optional<Receipt> receipt() {
        return Optional.ofNullable(receipt);
      }

      @Override
      public <T> T write(Supplier<T> request) {
        writes++;
        return request.get();
      }

      @Override
      public Observation await(Duration limit, Supplier<Observation> observer) {
        return poll(observer);
      }
    };
  }

  @Override
  public void close() {
    targets.close();
  }
}
