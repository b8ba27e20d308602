package dev.suture.lab.carvel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.ytt.Ytt;
import dev.suture.lab.ytt.YttError;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** One pass of fetch, template and deploy. */
final class AppRun {
  private static final Duration FETCH = Duration.ofMillis(400);

  private final LabCluster cluster;
  private final JsonNode app;
  private final CarvelPackage contents;
  private final AppStatus status;
  private final PackageRun run;
  private boolean announced;

  AppRun(
      LabCluster cluster,
      JsonNode app,
      JsonNode install,
      CarvelPackage contents,
      AppStatus status) {
    this.cluster = cluster;
    this.app = app;
    this.contents = contents;
    this.status = status;
    run = new PackageRun(cluster, app, install, this::announce);
  }

  static List<String> overlaySecrets(JsonNode app) {
    return app.at("/spec/template/0/ytt/inline/pathsFrom")
        .valueStream()
        .map(source -> source.at("/secretRef/name").asText())
        .toList();
  }

  /** A new generation says Reconciling at once. A retry does so only if its deploy is slow. */
  void execute(boolean newGeneration) {
    status.reconciling(app.at("/metadata/generation").asLong());
    if (newGeneration) {
      announce();
    }
    cluster.pace().sleep(FETCH);
    status.fetched();
    try {
      templateAndDeploy();
    } catch (YttError e) {
      status.templateFailed(String.valueOf(e.getMessage()));
    } catch (KappError e) {
      status.deployFailed(String.valueOf(e.getMessage()));
    }
    publish();
  }

  private void templateAndDeploy() throws YttError, KappError {
    // All secrets share one folder, so a later one overwrites a file of the same name.
    SortedMap<String, String> files = new TreeMap<>();
    for (String name : overlaySecrets(app)) {
      Optional<ObjectNode> secret = cluster.api().find(Kind.SECRET, Key.of(app).sibling(name));
      if (secret.isEmpty()) {
        status.secretMissing(name);
        return;
      }
      for (Map.Entry<String, JsonNode> file : secret.get().path("data").properties()) {
        byte[] content = Base64.getDecoder().decode(file.getValue().asText());
        files.put(file.getKey(), new String(content, UTF_8));
      }
    }
    if (!files.isEmpty() && Boolean.parseBoolean(run.setting(CarvelKinds.REJECTS_OVERLAYS))) {
      throw new YttError(
          "Overlaying (in following order: %s): unhandled index operation NoneType[string]"
              .formatted(String.join(", ", files.keySet())));
    }
    List<ObjectNode> documents = new ArrayList<>(contents.render(run));
    Ytt.apply(files, documents);
    status.deploying(run.appLabel(), documents);
    String seconds = run.setting(CarvelKinds.DEPLOY_SECONDS);
    run.work(Duration.ofSeconds(seconds.isEmpty() ? 0 : Long.parseLong(seconds)));
    contents.deploy(run, documents);
    status.succeeded();
  }

  private void announce() {
    if (!announced) {
      publish();
      announced = true;
    }
  }

  private void publish() {
    cluster.api().setStatus(CarvelKinds.APP, app, status.tree());
  }
}
