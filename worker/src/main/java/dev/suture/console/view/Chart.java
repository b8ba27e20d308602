package dev.suture.console.view;

import dev.suture.run.Outcome;
import dev.suture.run.Run;
import dev.suture.run.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** How long the fixed runs took, oldest first, as columns sized in percent. */
public record Chart(List<Column> columns) {
  /** With fewer columns than this, they keep their width and leave room. */
  private static final int FEWEST_SLOTS = 16;

  private static final double FILL = 0.7;

  /** {@code own} is the total less the wait for approval. */
  public record Column(Run run, Duration total, Duration own) {}

  static Chart of(List<Run> runs) {
    List<Column> columns = new ArrayList<>();
    for (Run run : runs) {
      if (run.outcome() == Outcome.FIXED && run.undoes() == null && run.finishedAt() != null) {
        Duration total = Duration.between(run.startedAt(), run.finishedAt());
        long waited = run.millisIn().getOrDefault(State.AWAITING_APPROVAL, 0L);
        columns.add(new Column(run, total, total.minusMillis(Math.min(waited, total.toMillis()))));
      }
    }
    columns.sort(Comparator.comparing(column -> column.run.startedAt()));
    return new Chart(columns);
  }

  public Duration longest() {
    return columns.stream().map(Column::total).max(Duration::compareTo).orElse(Duration.ZERO);
  }

  public Duration median(Function<Column, Duration> part) {
    List<Duration> sorted = columns.stream().map(part).sorted().toList();
    return sorted.get(sorted.size() / 2).plus(sorted.get((sorted.size() - 1) / 2)).dividedBy(2);
  }

  public String left(int index) {
    return percent((index + (1 - FILL) / 2) * slot());
  }

  public String width() {
    return percent(FILL * slot());
  }

  public String top(Duration duration) {
    return percent(100 - share(duration));
  }

  public String height(Duration duration) {
    return percent(share(duration));
  }

  private double slot() {
    return 100.0 / Math.max(FEWEST_SLOTS, columns.size());
  }

  /** A run of seconds stays visible beside one that waited for hours. */
  private double share(Duration duration) {
    return Math.max(2, 100.0 * duration.toMillis() / Math.max(1, longest().toMillis()));
  }

  private static String percent(double value) {
    return String.format(Locale.ROOT, "%.2f%%", value);
  }
}
