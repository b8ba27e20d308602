package dev.suture.lab.ops;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.testing.TestWorker;
import dev.suture.programs.ChildProcess;
import dev.suture.programs.Loopback;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Real Prometheus and Alertmanager on loopback, from the shipped configs. Only addresses, paths and
 * intervals are changed.
 */
final class Monitoring implements AutoCloseable {
  private static final Path SHIPPED = Tools.PROJECT.resolve("observability");

  private final Path folder;
  private final int prometheusPort = Loopback.freePort();
  private final int alertmanagerPort = Loopback.freePort();
  private final List<ChildProcess> processes = new ArrayList<>();

  Monitoring(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder).toAbsolutePath();
  }

  void watch(TestWorker worker) throws IOException {
    String address = URI.create(worker.url()).getAuthority();
    startAlertmanager(address, Files.writeString(folder.resolve("token"), worker.token("alerter")));
    startPrometheus(address);
  }

  /** The series that an instant query returns. */
  List<JsonNode> query(String expression) throws IOException {
    String path = "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8);
    return get(prometheusPort, path).at("/data/result").valueStream().toList();
  }

  /** The alerts that are active in Alertmanager and satisfy a matcher. */
  List<JsonNode> alerts(String matcher) throws IOException {
    String path = "/api/v2/alerts?filter=" + URLEncoder.encode(matcher, UTF_8);
    return get(alertmanagerPort, path).valueStream().toList();
  }

  private void startAlertmanager(String worker, Path token) throws IOException {
    Map<String, String> edits =
        Map.of(
            "suture:8780",
            worker,
            "/run/secrets/suture_alert_token",
            token.toString(),
            "group_wait: 10s",
            "group_wait: 1s",
            "group_interval: 1m",
            "group_interval: 1s");
    start(
        Tools.alertmanager(),
        alertmanagerPort,
        "--config.file=" + adapt("alertmanager/alertmanager.yml", edits),
        "--storage.path=" + folder.resolve("alertmanager"),
        "--cluster.listen-address=");
  }

  private void startPrometheus(String worker) throws IOException {
    Map<String, String> edits =
        Map.of(
            "suture:8780",
            worker,
            "alertmanager:9093",
            address(alertmanagerPort),
            "rules/*.yml",
            SHIPPED.resolve("prometheus/rules") + "/*.yml",
            "interval: 15s",
            "interval: 1s");
    start(
        Tools.prometheus(),
        prometheusPort,
        "--config.file=" + adapt("prometheus/prometheus.yml", edits),
        "--storage.tsdb.path=" + folder.resolve("prometheus"),
        "--rules.alert.resend-delay=5s");
  }

  private Path adapt(String file, Map<String, String> edits) throws IOException {
    Path shipped = SHIPPED.resolve(file);
    String text = Files.readString(shipped);
    for (Map.Entry<String, String> edit : edits.entrySet()) {
      assertThat(text).contains(edit.getKey());
      text = text.replace(edit.getKey(), edit.getValue());
    }
    return Files.writeString(folder.resolve(shipped.getFileName()), text);
  }

  private void start(Path program, int port, String... options) {
    ProcessBuilder command =
        new ProcessBuilder(program.toString(), "--web.listen-address=" + address(port));
    command.command().addAll(List.of(options));
    String name = program.getFileName().toString();
    ChildProcess process = ChildProcess.start(name, command, folder.resolve(name + ".log"));
    processes.add(process);
    process.awaitReady(() -> Loopback.answers(port, "/-/ready"), SharedLab.PATIENCE);
  }

  private static JsonNode get(int port, String path) throws IOException {
    try (InputStream reply = URI.create("http://" + address(port) + path).toURL().openStream()) {
      return Json.MAPPER.readTree(reply);
    }
  }

  private static String address(int port) {
    return Loopback.HOST + ":" + port;
  }

  @Override
  public void close() {
    processes.forEach(ChildProcess::kill);
  }
}
