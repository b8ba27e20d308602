package dev.suture.lab.bench;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a result. A median has a spread, and a figure with a target says if it met it. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Figure(
    String name, double value, String unit, @Nullable Spread spread, @Nullable Target target) {
  private static final MathContext THREE_DIGITS = new MathContext(3);

  record Spread(int samples, double least, double most) {}

  record Target(String relation, double limit, boolean met) {}

  static Figure of(String name, double value, String unit) {
    return new Figure(name, value, unit, null, null);
  }

  static Figure median(String name, Samples samples, String unit) {
    Spread spread = new Spread(samples.count(), samples.least(), samples.most());
    return new Figure(name, samples.median(), unit, spread, null);
  }

  static Figure ratio(String name, Samples dividend, Samples divisor) {
    return of(name, dividend.median() / divisor.median(), "times");
  }

  Figure atMost(double limit) {
    return new Figure(name, value, unit, spread, new Target("at most", limit, value <= limit));
  }

  Figure atLeast(double limit) {
    return new Figure(name, value, unit, spread, new Target("at least", limit, value >= limit));
  }

  /** The name, the value, the spread and the target, for a table. */
  List<String> cells() {
    String range =
        spread == null
            ? ""
            : "%s to %s, n=%d"
                .formatted(rounded(spread.least()), rounded(spread.most()), spread.samples());
    String verdict =
        target == null
            ? ""
            : "%s %s: %s"
                .formatted(
                    target.relation(), rounded(target.limit()), target.met() ? "met" : "MISSED");
    return List.of(name, rounded(value) + " " + unit, range, verdict);
  }

  /** Counts stay exact. */
  private static String rounded(double number) {
    BigDecimal exact = BigDecimal.valueOf(number);
    BigDecimal shown = number == Math.rint(number) ? exact : exact.round(THREE_DIGITS);
    return shown.stripTrailingZeros().toPlainString();
  }
}
