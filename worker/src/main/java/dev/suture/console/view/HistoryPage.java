package dev.suture.console.view;

import dev.suture.run.Outcome;
import dev.suture.store.StoredRun;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One page of runs, newest first.
 *
 * @param filters those that are set, by the name of their field
 * @param older the link to the next page, if there is one
 */
public record HistoryPage(
    List<StoredRun> runs,
    Map<String, String> filters,
    List<String> targets,
    List<String> runbooks,
    @Nullable String older) {

  public String filter(String name) {
    return filters.getOrDefault(name, "");
  }

  public List<String> outcomes() {
    return Arrays.stream(Outcome.values()).map(Outcome::label).toList();
  }

  public Chart chart() {
    return Chart.of(runs.stream().map(StoredRun::run).toList());
  }
}
