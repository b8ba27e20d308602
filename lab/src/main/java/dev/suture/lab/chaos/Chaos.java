package dev.suture.lab.chaos;

import com.google.common.collect.Sets;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.LabCluster;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Plays cases in rounds: first all that need no outage, then one outage at a time. */
final class Chaos {
  private record Held(Play trial, Lane lane, Trap trap) {}

  private static final Duration IN_PLACE_LIMIT = Duration.ofSeconds(8);

  /** More API servers at once would take longer to start than a run keeps trying. */
  private static final int MOST_RESTARTS = 6;

  /** More cases at once would only make healthy requests time out. */
  private final Semaphore busy = new Semaphore(8, true);

  /** These mostly wait for a time-out, so they take no place from the others. */
  private final Semaphore slow = new Semaphore(8, true);

  private final Arena arena;
  private final Outages outages;
  private final Scorecard scorecard;

  private Chaos(Arena arena, Scorecard scorecard) {
    this.arena = arena;
    this.outages = new Outages(arena);
    this.scorecard = scorecard;
  }

  static void run(Lab lab, Database database, List<Case> cases, Scorecard scorecard) {
    try (Arena arena = new Arena(lab, cases, database)) {
      Chaos chaos = new Chaos(arena, scorecard);
      for (Fault.Outage outage : Fault.Outage.values()) {
        cases.stream()
            .filter(each -> each.outage() == outage)
            .collect(Collectors.partitioningBy(Chaos::needsARoundApart))
            .values()
            .forEach(group -> chaos.playAll(outage, queues(group)));
      }
      chaos.judgeWhatIsShared();
    }
  }

  /** A campaign's soak would end before a full round is in place. */
  private static boolean needsARoundApart(Case played) {
    return played.outage() != Fault.Outage.NONE && played.book() == JavaBook.CAMPAIGN;
  }

  private static Map<Book, Queue<Case>> queues(List<Case> cases) {
    return cases.stream()
        .collect(
            Collectors.groupingBy(Case::book, Collectors.toCollection(ConcurrentLinkedQueue::new)));
  }

  private void playAll(Fault.Outage outage, Map<Book, Queue<Case>> queues) {
    Function<Lane, Optional<Case>> next =
        lane -> Optional.ofNullable(queues.get(lane.book())).map(Queue::poll);
    while (queues.values().stream().anyMatch(queue -> !queue.isEmpty())) {
      scorecard.beginRound(outage);
      if (outage == Fault.Outage.NONE) {
        Waits.together(arena.lanes(), lane -> drain(lane, next));
      } else {
        playRound(outage, deal(outage, next));
      }
      arena.fleet().trim();
    }
  }

  private void drain(Lane lane, Function<Lane, Optional<Case>> next) {
    for (Optional<Case> each = next.apply(lane); each.isPresent(); each = next.apply(lane)) {
      Case played = each.get();
      Semaphore places = played.isSlow() || played.strikesSite() ? slow : busy;
      places.acquireUninterruptibly();
      try {
        guarded(
                played,
                () -> {
                  Play trial = plant(played, lane);
                  trial.playAlone();
                  return trial.conclude();
                })
            .ifPresent(scorecard::add);
      } finally {
        places.release();
      }
    }
  }

  private Play plant(Case played, Lane lane) {
    return played.book() == JavaBook.CAMPAIGN
        ? new CampaignTrial(played, (KubeLane) lane, arena)
        : new Trial(played, lane, arena);
  }

  /** The cases of one round, at most one for each lane. */
  private Map<Lane, Case> deal(Fault.Outage outage, Function<Lane, Optional<Case>> next) {
    Map<Lane, Case> dealt = new LinkedHashMap<>();
    Set<LabCluster> clusters = new HashSet<>();
    for (Lane lane : arena.lanes()) {
      int servers = Sets.union(clusters, Set.copyOf(lane.clusters())).size();
      if (outage != Fault.Outage.API_SERVER || servers <= MOST_RESTARTS) {
        next.apply(lane)
            .ifPresent(
                played -> {
                  dealt.put(lane, played);
                  clusters.addAll(lane.clusters());
                });
      }
    }
    return dealt;
  }

  /** All runs wait at their first gate, so that they reach their traps at much the same time. */
  private void playRound(Fault.Outage outage, Map<Lane, Case> cases) {
    Fleet.Worker victim = arena.fleet().newest();
    List<Held> runs =
        present(
            Waits.mapTogether(
                cases.entrySet(),
                each -> guarded(each.getValue(), () -> open(each.getValue(), each.getKey()))));
    runs = advance(runs, held -> held.trial().reach(held.trap()));
    outages.prepare(outage);
    scorecard.addShared(Judge.ofSecrets(Map.of("the metrics", victim.metrics()), arena.secrets()));
    noteWhoIsInPlace(runs, victim, outage);
    List<LabCluster> clusters =
        runs.stream().flatMap(held -> held.lane().clusters().stream()).distinct().toList();
    outages.strike(outage, victim, runs.stream().map(Held::trap).toList(), clusters);
    runs = advance(runs, held -> held.trial().finish());
    outages.end(outage, victim);
    advance(runs, held -> scorecard.add(held.trial().conclude()));
  }

  private Held open(Case played, Lane lane) {
    busy.acquireUninterruptibly();
    try {
      Play trial = plant(played, lane);
      return new Held(trial, lane, trial.open());
    } finally {
      busy.release();
    }
  }

  /**
   * A held request times out, and until its retry the step is on no worker. So this looks for a
   * moment when all are in place, unless a second worker is there to take the retries.
   */
  private void noteWhoIsInPlace(List<Held> runs, Fleet.Worker victim, Fault.Outage outage) {
    List<Held> sprung = runs.stream().filter(held -> held.trap().hasSprung()).toList();
    Waits.until(
        outage == Fault.Outage.FAILOVER ? Duration.ZERO : IN_PLACE_LIMIT,
        () -> !Waits.mapTogether(sprung, held -> noteIfInPlace(held, victim)).contains(false));
  }

  private static boolean noteIfInPlace(Held held, Fleet.Worker victim) {
    boolean inPlace;
    try {
      inPlace = held.trial().isHeldOn(victim.process().handle());
    } catch (RuntimeException e) {
      // Without Temporal's word, the fault does not count as struck.
      inPlace = false;
    }
    held.trial().noteStruck(inPlace);
    return inPlace;
  }

  /** Takes every run one step on, and returns those for which the lab did not fail. */
  private List<Held> advance(List<Held> runs, Consumer<Held> step) {
    return present(
        Waits.mapTogether(
            runs,
            held ->
                guarded(
                    held.trial().played(),
                    () -> {
                      step.accept(held);
                      return held;
                    })));
  }

  /** A failure of the lab costs one case, and is reported as that. */
  private <T> Optional<T> guarded(Case played, Supplier<T> step) {
    try {
      return Optional.of(step.get());
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      scorecard.add(CaseResult.error(played, e));
      return Optional.empty();
    }
  }

  private static <T> List<T> present(List<Optional<T>> items) {
    return items.stream().flatMap(Optional::stream).toList();
  }

  /** All of these only grow, but for the metrics, which each round reads before it strikes. */
  private void judgeWhatIsShared() {
    Fleet fleet = arena.fleet();
    Map<String, String> texts =
        Map.of(
            "the logs", fleet.logs(),
            "the metrics", fleet.newest().metrics(),
            "the audit trail", fleet.text("/api/v1/audit"),
            "the notifications", arena.mailbox().text());
    scorecard.addShared(Judge.ofSecrets(texts, arena.secrets()));
    scorecard.addShared(Judge.ofChain(fleet.get("/api/v1/audit/verify")));
  }
}
