package dev.suture.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.suture.api.Query;
import dev.suture.console.view.HistoryPage;
import dev.suture.identity.Role;
import dev.suture.identity.User;
import dev.suture.store.Page;
import dev.suture.store.RunFilter;
import dev.suture.store.StoredRun;
import dev.suture.targets.TargetSpec;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Past and present runs, filtered and paged. */
final class HistoryRoutes {
  private static final int PAGE_SIZE = 50;
  private static final List<String> FILTERS =
      List.of("target", "runbook", "state", "outcome", "person", "since", "until");

  private final Site site;
  private final Backend backend;

  HistoryRoutes(Site site, Backend backend) {
    this.site = site;
    this.backend = backend;
  }

  void add() {
    site.page("/runs", this::history);
  }

  private void history(Context context, User user) {
    Query query = Query.withFilters(context, "after");
    Map<String, String> chosen = chosen(query);
    RunFilter filter = query.filter(user, backend.clock().instant());
    Page<StoredRun> runs = backend.store().runs().list(filter, query.text("after"), PAGE_SIZE);
    List<String> targets =
        backend.targets().get().specs().stream()
            .map(TargetSpec::name)
            .filter(name -> user.can(Role.VIEWER, name))
            .toList();
    List<String> runbooks =
        backend.catalog().modules().stream().map(module -> module.info().name()).toList();
    String older = runs.next() == null ? null : link(chosen, runs.next());
    site.show(context, "history", new HistoryPage(runs.items(), chosen, targets, runbooks, older));
  }

  private static Map<String, String> chosen(Query query) {
    Map<String, String> chosen = new LinkedHashMap<>();
    for (String name : FILTERS) {
      String value = query.text(name);
      if (value != null) {
        chosen.put(name, value);
      }
    }
    return chosen;
  }

  private static String link(Map<String, String> chosen, String cursor) {
    StringJoiner link = new StringJoiner("&", "/runs?", "");
    chosen.forEach((name, value) -> link.add(name + "=" + URLEncoder.encode(value, UTF_8)));
    return link.add("after=" + URLEncoder.encode(cursor, UTF_8)).toString();
  }
}
