package dev.suture.lab.bosh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Pace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The Director's releases. It downloads nothing: it knows what one URL would serve. */
public final class ReleaseStore {
  private static final String KNOWN_URL =
      "https://bosh.io/d/github.com/cloudfoundry/os-conf-release?v=22.2.1";
  private static final String KNOWN_SHA1 = "daf34e35f1ac678ba05db3496c4226064b99b3e4";
  private static final Duration STEP = Duration.ofMillis(600);

  private final Map<Version, List<String>> jobs = new ConcurrentHashMap<>();
  private final TaskStore tasks;
  private final Journal journal;
  private final Executor threads;
  private final Pace pace;
  private volatile boolean online = true;

  private record Version(String name, String version) {}

  private record Release(Version id, List<String> jobs) {}

  ReleaseStore(DirectorFront front, TaskStore tasks, Journal journal, Executor threads, Pace pace) {
    this.tasks = tasks;
    this.journal = journal;
    this.threads = threads;
    this.pace = pace;
    front.read("/releases", exchange -> list());
    front.admin("POST", "/releases", this::upload);
    front.admin("DELETE", "/releases/*", this::delete);
  }

  /** With no jobs, it is what an interrupted upload leaves. */
  public void add(String name, String version, String... jobNames) {
    jobs.put(new Version(name, version), List.of(jobNames));
  }

  public void remove(String name) {
    jobs.keySet().removeIf(version -> version.name().equals(name));
  }

  public boolean has(String name, String version, String job) {
    return jobs.getOrDefault(new Version(name, version), List.of()).contains(job);
  }

  public void setOnline(boolean hasInternet) {
    online = hasInternet;
  }

  private Answer list() {
    Map<String, ObjectNode> byName = new TreeMap<>();
    jobs.forEach(
        (id, jobNames) -> {
          ObjectNode release =
              byName.computeIfAbsent(id.name(), name -> Json.object().put("name", name));
          ObjectNode version = release.withArray("release_versions").addObject();
          version.put("version", id.version()).put("commit_hash", "a2154d6");
          version.put("uncommitted_changes", false).put("currently_deployed", false);
          jobNames.forEach(version.putArray("job_names")::add);
        });
    return Answer.list(byName.values().stream());
  }

  private Answer upload(Exchange exchange) {
    boolean remote = exchange.hasType("application/json");
    if (!remote && !exchange.hasType("application/x-compressed")) {
      return Answer.noRoute(exchange.path());
    }
    JsonNode request = remote ? exchange.json() : Json.object();
    journal.add(Journal.Action.UPLOAD_RELEASE, request.path("location").asText("file"));
    DirectorTask task = tasks.create("create release", null);
    Supplier<Release> source =
        () -> remote ? download(task, request) : unpack(exchange.body().toByteArray());
    threads.execute(() -> task.perform(() -> store(task, source.get())));
    return Answer.redirectTo(task);
  }

  private String store(DirectorTask task, Release release) {
    jobs.putIfAbsent(release.id(), List.of());
    task.step("Creating new jobs", release.id().name(), 1, 1, () -> pace.sleep(STEP));
    jobs.put(release.id(), release.jobs());
    return "Created release '%s/%s'".formatted(release.id().name(), release.id().version());
  }

  private Release download(DirectorTask task, JsonNode request) {
    String stage = "Downloading remote release";
    task.step(stage, stage, 1, 1, () -> pace.sleep(STEP));
    if (!online) {
      throw BoshError.inTask(100_001, "Downloading remote release failed. Check task debug log.");
    }
    if (!request.path("location").asText().equals(KNOWN_URL)) {
      throw BoshError.inTask(100_002, "No release found at " + request.path("location"));
    }
    if (!request.path("sha1").asText(KNOWN_SHA1).equals(KNOWN_SHA1)) {
      throw BoshError.inTask(30_015, "Release SHA1 does not match the expected one");
    }
    return new Release(new Version("os-conf", "22.2.1"), List.of("pre-start-script", "sysctl"));
  }

  private static Release unpack(byte[] tarball) {
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(tarball)))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.getName().endsWith("release.MF")) {
          JsonNode manifest = Json.yaml(new String(tar.readAllBytes(), UTF_8));
          Version id =
              new Version(manifest.path("name").asText(), manifest.path("version").asText());
          return new Release(id, manifest.path("jobs").findValuesAsText("name"));
        }
      }
      throw BoshError.inTask(30_003, "Release manifest not found");
    } catch (IOException | IllegalArgumentException e) {
      throw BoshError.inTask(30_002, "Extracting release archive failed");
    }
  }

  private Answer delete(Exchange exchange) {
    String name = exchange.capture();
    String version = exchange.parameter("version");
    Predicate<Version> named =
        id -> id.name().equals(name) && (version.isEmpty() || id.version().equals(version));
    if (!jobs.keySet().removeIf(named)) {
      throw new BoshError(404, 30_005, "Release '" + name + "' doesn't exist");
    }
    journal.add(Journal.Action.DELETE_RELEASE, name);
    DirectorTask task = tasks.create("delete release: " + name, null);
    task.perform(() -> "/release/" + name);
    return Answer.redirectTo(task);
  }
}
