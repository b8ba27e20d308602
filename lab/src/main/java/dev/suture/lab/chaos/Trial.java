package dev.suture.lab.chaos;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.proxy.FaultProxy;
import dev.suture.lab.proxy.Request;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** One case being played: its subject, its run, and the people who approve and cancel it. */
final class Trial {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** An API server logs a write just after it has answered. */
  private static final Duration LOG_LAG = Duration.ofMillis(300);

  private final Case played;
  private final Lane lane;
  private final Arena arena;
  private final Instant began = Instant.now();
  private final Subject subject;
  private final Map<String, String> before;
  private final Map<String, String> theirs = new TreeMap<>();
  private final Map<String, Integer> approvalsByStage = new LinkedHashMap<>();
  private final Set<String> approvedDigests = new HashSet<>();
  private volatile JsonNode run = Json.object();
  private boolean struck;

  /** Plants the case's subject. */
  Trial(Case played, Lane lane, Arena arena) {
    this.played = played;
    this.lane = lane;
    this.arena = arena;
    subject = lane.plant(played.rollsBack());
    before = subject.state();
  }

  Case played() {
    return played;
  }

  FaultProxy proxy() {
    return lane.proxyFor(played.write());
  }

  Trap setTrap() {
    return setTrap(played.write(), played.moment());
  }

  Trap setTrap(Write write, Fault.Moment moment) {
    if (moment == Fault.Moment.AT_GATE) {
      return new Trap.AtGate();
    }
    return lane.setTrap(
        write, moment, step -> !id().isEmpty() && arena.executions().isRunning(run, step));
  }

  void start() {
    ObjectNode request =
        Json.object().put("runbook", played.book().label()).put("target", lane.target());
    subject.parameters().forEach(request.putObject("parameters")::put);
    HttpResponse<String> response = arena.fleet().post("/api/v1/runs", "operator", request);
    if (response.statusCode() != 201) {
      throw new IllegalStateException("An earlier run is still open on " + lane.target());
    }
    run = Json.yaml(response.body());
  }

  boolean isIn(String state) {
    return arena.store().stateOf(id()).equals(state);
  }

  /** Approves nothing. Returns whether the run got there before its end. */
  boolean awaitState(String state) {
    return Waits.until(PATIENCE, () -> isIn(state) || isIn("finished")) && isIn(state);
  }

  /** Takes the run to where the trap stops it, and returns whether it got there. */
  boolean reach(Trap trap) {
    return played.moment() == Fault.Moment.AT_GATE
        ? awaitState("awaiting-approval")
        : advanceUntil(trap::hasSprung);
  }

  /** Approves each gate that opens. Returns whether the condition held before the run's end. */
  boolean advanceUntil(BooleanSupplier condition) {
    Waits.until(
        PATIENCE,
        () -> {
          if (condition.getAsBoolean() || isIn("finished")) {
            return true;
          }
          if (isIn("awaiting-approval")) {
            approve();
          }
          return false;
        });
    return condition.getAsBoolean();
  }

  void finish() {
    advanceUntil(() -> false);
  }

  private void approve() {
    JsonNode gate = arena.fleet().get(path()).path("gate");
    String digest = gate.path("digest").asText();
    if (digest.isEmpty() || approvedDigests.contains(digest)) {
      return;
    }
    approvalsByStage.putIfAbsent(gate.at("/stage/name").asText(), lane.journal().size());
    approvedDigests.add(digest);
    arena.fleet().post(path() + "/approve", "approver", Json.object().put("plan", digest));
  }

  void cancel() {
    arena.fleet().post(path() + "/cancel", "operator", Json.object());
  }

  /** Lets another writer in while the run is held, so that all that changes is theirs. */
  void interfere(Request held) {
    Map<String, String> earlier = subject.state();
    subject.interfere(played.write(), held);
    theirs.putAll(subject.state());
    theirs.entrySet().removeAll(earlier.entrySet());
  }

  boolean isHeldOn(ProcessHandle worker) {
    return played.moment() == Fault.Moment.AT_GATE
        ? isIn("awaiting-approval")
        : arena.executions().hasStepOn(run, worker);
  }

  /** Records whether the fault really struck where the case says. */
  void noteStruck(boolean really) {
    struck = really;
  }

  /** Judges the case, and clears the lane for the next. */
  CaseResult conclude() {
    Waits.sleep(LOG_LAG);
    JsonNode last = arena.fleet().get(path());
    Evidence evidence = gather(last.path("outcome").asText(""));
    List<Violation> violations = new ArrayList<>(Judge.ofCase(played, evidence));
    Map<String, String> texts =
        Map.of("the history", arena.executions().history(run), "the report", last.toString());
    violations.addAll(Judge.ofSecrets(texts, arena.secrets()));
    if (evidence.outcome().isEmpty()) {
      cancel();
    }
    subject.remove();
    return new CaseResult(
        played.name(),
        CaseResult.Status.of(struck, violations),
        struck,
        id(),
        evidence.outcome(),
        last.path("message").asText(),
        evidence.journal(),
        violations,
        Duration.between(began, Instant.now()).toSeconds());
  }

  private Evidence gather(String outcome) {
    return new Evidence(
        lane.journal(),
        List.copyOf(approvalsByStage.values()),
        before,
        theirs,
        subject.state(),
        outcome.equals("fixed") && subject.isFixed(),
        arena.store().locksOf(id()),
        outcome);
  }

  private String id() {
    return run.path("id").asText();
  }

  private String path() {
    return "/api/v1/runs/" + id();
  }
}
