package dev.suture.lab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.Lab;
import dev.suture.lab.bootstrap.GuestCluster;
import dev.suture.lab.servers.ApiServer;
import dev.suture.lab.testing.Cli;
import dev.suture.lab.testing.Result;
import dev.suture.lab.testing.SharedLab;
import dev.suture.lab.worker.JavaProcess;
import dev.suture.programs.ChildProcess;
import dev.suture.programs.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** {@code init}, then {@code serve} with the embedded Temporal server, with no variable set. */
@ExtendWith(SharedLab.class)
class DayOneIT {
  private static final int ENDED_BY_SIGTERM = 143;

  private final int port = Loopback.freePort();

  @TempDir Path folder;

  @Test
  void aWaitingRunAndItsWatcherOutliveARestart(Lab lab) throws Exception {
    String namespace = SharedLab.unique("day-one");
    GuestCluster guest = GuestCluster.plant(lab.cluster(), namespace, "web");
    init(lab.cluster().server());

    String id;
    String digest;
    CompletableFuture<Result> watcher;
    try (ChildProcess first = serve("first.log")) {
      JsonNode run =
          suture(
                  "run kapp-controller-conflict --target lab -p namespace=%s -p cluster=web --for gate -o json"
                      .formatted(namespace))
              .succeeded()
              .json();
      id = run.path("id").asText();
      digest = run.at("/plan/digest").asText();
      watcher =
          CompletableFuture.supplyAsync(
              () -> suture("wait " + id + " --timeout 10m"), task -> new Thread(task).start());

      List<ProcessHandle> children = first.handle().descendants().toList();
      first.handle().destroy();
      assertThat(first.awaitExit(SharedLab.PATIENCE)).isEqualTo(ENDED_BY_SIGTERM);
      assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    }
    assertThat(Files.readString(folder.resolve("first.log")))
        .contains("http://127.0.0.1:" + port, "Temporal UI", "Stopping.")
        .doesNotContain("ERROR", "\tat ", Files.readString(folder.resolve("suture.token")).strip());
    assertThat(suture("runs").err()).contains("is suture serve running?");

    try (ChildProcess second = serve("second.log")) {
      assertThat(suture("doctor").out()).contains("knows you as admin", "namespace default");
      assertThat(guest.isNewNodeRunning()).isFalse();
      suture("approve " + id + " --plan " + digest).succeeded();

      await().until(watcher::isDone);
      assertThat(watcher.get().succeeded().err()).contains("Waiting for the server", "change-made");
      assertThat(watcher.get().out()).contains("fixed: ", "approved by admin (verified)");
      assertThat(guest.isNewNodeRunning()).isTrue();
    }
    guest.remove();
  }

  /** Only the ports are edited, since the usual ones may be taken where the tests run. */
  private void init(ApiServer server) throws IOException {
    server.writeKubeconfig(folder.resolve("kubeconfig"), server.admin(), server.url());
    suture("init --kubeconfig kubeconfig").succeeded();
    Path file = folder.resolve("suture.yaml");
    String config =
        Files.readString(file)
            .replace("temporal: embedded", "temporal: {embedded: {port: 0, uiPort: 0}}")
            .replace(":8780", ":" + port);
    Files.writeString(file, config + "scan: {enabled: false}\n");
  }

  private ChildProcess serve(String log) {
    ProcessBuilder command =
        JavaProcess.command("dev.suture.cli.Main", List.of("serve")).directory(folder.toFile());
    command.environment().keySet().removeIf(name -> name.startsWith("SUTURE_"));
    ChildProcess server =
        SharedLab.lab().own(ChildProcess.start("serve", command, folder.resolve(log)));
    return server.awaitReady(() -> Loopback.answers(port, "/readyz"), SharedLab.PATIENCE);
  }

  private Result suture(String command) {
    return Cli.run(folder, Map.of(), command.split(" "));
  }
}
