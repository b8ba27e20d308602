package dev.suture.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedTemporalIT {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  @TempDir Path folder;

  @Test
  void aFolderHasOneOwnerAndItsServerOutlivesCrashes() {
    int port = Loopback.freePort();
    int uiPort = Loopback.freePort();
    PidFile pidFile = new PidFile(folder.resolve("temporal.pid"));
    try (ChildProcess owner = startOwner(port, uiPort)) {
      owner.awaitReady(() -> Files.exists(folder.resolve("ready")), LIMIT);
      assertThatThrownBy(() -> EmbeddedTemporal.start(folder, 0, 0))
          .hasMessageContaining("Another Suture");

      owner.kill();
      long orphan = pidFile.running().orElseThrow().pid();

      ProcessHandle last;
      try (EmbeddedTemporal temporal = EmbeddedTemporal.start(folder, port, uiPort)) {
        ProcessHandle replacement = temporal.pidFile().running().orElseThrow();
        assertThat(replacement.pid()).isNotEqualTo(orphan);

        replacement.destroyForcibly();
        replacement.onExit().join();
        await().atMost(LIMIT).until(() -> Loopback.answers(uiPort, "/api/v1/namespaces/default"));
        last = pidFile.running().orElseThrow();
      }
      assertThat(last.isAlive()).isFalse();
    } finally {
      pidFile.stop(Duration.ZERO);
    }
  }

  @Test
  void aPortInUseIsNamed() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, Loopback.ADDRESS)) {
      assertThatThrownBy(() -> EmbeddedTemporal.start(folder, taken.getLocalPort(), 0))
          .hasMessageContainingAll("Port " + taken.getLocalPort(), "in use");
    }
  }

  private ChildProcess startOwner(int port, int uiPort) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-cp",
            System.getProperty("java.class.path"),
            Owner.class.getName(),
            folder.toString(),
            String.valueOf(port),
            String.valueOf(uiPort));
    return ChildProcess.start("the first owner", command, folder.resolve("owner.log"));
  }

  /** Owns the folder until it is killed. */
  static final class Owner {
    private Owner() {}

    public static void main(String[] args) throws Exception {
      Path folder = Path.of(args[0]);
      EmbeddedTemporal.start(folder, Integer.parseInt(args[1]), Integer.parseInt(args[2]));
      Files.createFile(folder.resolve("ready"));
      Thread.sleep(LIMIT.toMillis());
    }
  }
}
