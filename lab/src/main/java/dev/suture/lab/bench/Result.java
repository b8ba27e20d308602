package dev.suture.lab.bench;

import dev.suture.report.Style;
import dev.suture.report.Table;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one measure found.
 *
 * @param loadBefore the machine's load average when it began
 * @param failure why there are no figures, if the work was not done
 */
record Result(
    Measure measure,
    double loadBefore,
    double seconds,
    List<Figure> figures,
    @Nullable String failure) {

  String render(Style style) {
    String heading =
        String.format(
            Locale.ROOT,
            "%s (took %.0f s; load %.1f before)",
            measure.label(),
            seconds,
            loadBefore);
    if (failure != null) {
      return heading + "\nFAILED: " + Style.safe(failure) + "\n";
    }
    Table table = new Table("FIGURE", "VALUE", "RANGE", "TARGET");
    figures.forEach(figure -> table.add(figure.cells().toArray(String[]::new)));
    return heading + "\n" + table.render(style) + "\n";
  }
}
