package dev.suture.lab.carvel;

import static dev.suture.lab.carvel.CarvelKinds.APP;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Cache;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.Loop;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Decides when an App runs: for a new generation, when an attached secret changes, after its
 * backoff, and each sync period. Those two timers run in real time whatever the lab's pace.
 */
final class AppReconciler implements Loop.Reconciler {
  /** How long a new generation sits beside the old result. */
  private static final Duration REACTION = Duration.ofMillis(400);

  private static final int LONGEST_BACKOFF_EXPONENT = 20;

  private final LabCluster cluster;
  private final Cache apps;
  private final Cache installs;
  private final Map<String, CarvelPackage> packages =
      ServiceLoader.load(CarvelPackage.class, CarvelPackage.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .collect(toMap(CarvelPackage::refName, contents -> contents));
  private final Map<Key, Progress> progress = new ConcurrentHashMap<>();
  private final Set<Key> forced = ConcurrentHashMap.newKeySet();

  private record Progress(String uid, long generation, AppStatus status, Instant due) {}

  AppReconciler(LabCluster cluster) {
    this.cluster = cluster;
    apps = cluster.cache(APP);
    installs = cluster.cache(CarvelKinds.PACKAGE_INSTALL);
  }

  List<Key> secretChanged(ObjectNode secret) {
    Key key = Key.of(secret);
    List<Key> users =
        apps.inNamespace(key.namespace()).stream()
            .filter(app -> AppRun.overlaySecrets(app).contains(key.name()))
            .map(Key::of)
            .toList();
    forced.addAll(users);
    return users;
  }

  @Override
  public void reconcile(Key key, Loop loop) {
    if (apps.find(key).filter(app -> generation(app) != progressOf(app).generation()).isPresent()) {
      cluster.pace().sleep(REACTION);
    }
    ObjectNode app = apps.find(key).orElse(null);
    if (app == null) {
      progress.remove(key);
      return;
    }
    CarvelPackage contents = packages.get(Json.annotation(app, CarvelKinds.REF_NAME_ANNOTATION));
    Progress last = progressOf(app);
    boolean newGeneration = generation(app) != last.generation();
    boolean wanted = forced.remove(key) || newGeneration || !Instant.now().isBefore(last.due());
    if (contents == null || !wanted) {
      return;
    }
    AppStatus status = last.status();
    // Should the server fail us half-way, the repeated call must run again.
    progress.put(key, new Progress(last.uid(), last.generation(), status, Instant.MIN));
    Instant due = Instant.MAX;
    if (app.at("/spec/paused").asBoolean() || app.at("/spec/canceled").asBoolean()) {
      status.paused(generation(app));
      cluster.api().setStatus(APP, app, status.tree());
    } else {
      new AppRun(cluster, app, installOf(app), contents, status).execute(newGeneration);
      Duration wait = untilNextRun(app, status.failures());
      due = Instant.now().plus(wait);
      loop.after(key, wait.plusMillis(10));
    }
    progress.put(key, new Progress(last.uid(), generation(app), status, due));
  }

  private Progress progressOf(JsonNode app) {
    String uid = app.at("/metadata/uid").asText();
    Progress known = progress.get(Key.of(app));
    if (known != null && known.uid().equals(uid)) {
      return known;
    }
    String earlier = Json.annotation(installOf(app), CarvelKinds.EARLIER_FAILURES);
    AppStatus status = new AppStatus(app, earlier.isEmpty() ? 0 : Integer.parseInt(earlier));
    return new Progress(uid, 0, status, Instant.MIN);
  }

  private JsonNode installOf(JsonNode app) {
    return installs.find(Key.of(app)).orElseGet(Json::object);
  }

  private static Duration untilNextRun(JsonNode app, int failures) {
    Duration syncPeriod = Duration.parse("PT" + app.at("/spec/syncPeriod").asText("10m0s"));
    Duration backoff = Duration.ofSeconds(1L << Math.min(failures, LONGEST_BACKOFF_EXPONENT));
    return failures > 0 && backoff.compareTo(syncPeriod) < 0 ? backoff : syncPeriod;
  }

  private static long generation(JsonNode app) {
    return app.at("/metadata/generation").asLong();
  }
}
