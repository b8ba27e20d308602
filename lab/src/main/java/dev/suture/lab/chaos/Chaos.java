package dev.suture.lab.chaos;

import static java.util.Objects.requireNonNull;

import dev.suture.lab.Lab;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Plays cases in rounds: first all that need no outage, then one outage at a time. */
final class Chaos {
  private record Held(Trial trial, Trap trap) {}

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
        chaos.playAll(outage, queues(cases, outage));
      }
    }
  }

  /** Slow cases come first, so that their time-outs pass while other lanes work. */
  private static Map<Book, Queue<Case>> queues(List<Case> cases, Fault.Outage outage) {
    Map<Book, Queue<Case>> queues = new EnumMap<>(Book.class);
    Arrays.stream(Book.values()).forEach(book -> queues.put(book, new ConcurrentLinkedQueue<>()));
    cases.stream()
        .filter(each -> each.outage() == outage)
        .sorted(Comparator.comparing(each -> !each.isSlow()))
        .forEach(each -> requireNonNull(queues.get(each.book())).add(each));
    return queues;
  }

  private void playAll(Fault.Outage outage, Map<Book, Queue<Case>> queues) {
    Function<Lane, Optional<Case>> next =
        lane -> Optional.ofNullable(requireNonNull(queues.get(lane.book())).poll());
    while (queues.values().stream().anyMatch(queue -> !queue.isEmpty())) {
      scorecard.beginRound(outage);
      if (outage == Fault.Outage.NONE) {
        Waits.together(arena.lanes(), lane -> drain(lane, next));
      } else {
        playRound(outage, next);
      }
      judgeWhatIsShared();
      arena.fleet().trim();
    }
  }

  private void drain(Lane lane, Function<Lane, Optional<Case>> next) {
    for (Optional<Case> each = next.apply(lane); each.isPresent(); each = next.apply(lane)) {
      Case played = each.get();
      guarded(
              played,
              () -> {
                Trial trial = new Trial(played, lane, arena);
                if (lane instanceof HostLane site && played.strikesSite()) {
                  SiteMishaps.play(trial, site);
                } else {
                  Mishaps.play(trial);
                }
                return trial.conclude();
              })
          .ifPresent(scorecard::add);
    }
  }

  /** All runs wait at their first gate, so that they reach their traps at much the same time. */
  private void playRound(Fault.Outage outage, Function<Lane, Optional<Case>> next) {
    Fleet.Worker victim = arena.fleet().newest();
    List<Held> runs =
        present(
            Waits.mapTogether(
                arena.lanes(),
                lane -> next.apply(lane).flatMap(each -> guarded(each, () -> open(each, lane)))));
    runs = advance(runs, held -> held.trial().reach(held.trap()));
    outages.prepare(outage);
    scorecard.addShared(Judge.ofSecrets(Map.of("the metrics", victim.metrics()), arena.secrets()));
    runs = advance(runs, held -> held.trial().noteStruck(isInPlace(held, victim)));
    outages.strike(outage, victim, runs.stream().map(Held::trap).toList());
    runs = advance(runs, held -> held.trial().finish());
    outages.end(outage, victim);
    advance(runs, held -> scorecard.add(held.trial().conclude()));
  }

  private Held open(Case played, Lane lane) {
    Trial trial = new Trial(played, lane, arena);
    Trap trap = trial.setTrap();
    trial.start();
    trial.awaitState("awaiting-approval");
    return new Held(trial, trap);
  }

  private static boolean isInPlace(Held held, Fleet.Worker victim) {
    return held.trap().hasSprung() && held.trial().isHeldOn(victim.process().handle());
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
