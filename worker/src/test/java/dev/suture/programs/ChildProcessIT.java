package dev.suture.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChildProcessIT {
  @TempDir Path folder;

  @Test
  void anEarlyExitIsReportedWithTheEndOfTheLog() {
    ChildProcess child = start("sh", "-c", "echo bad flag >&2; exit 3");

    assertThatThrownBy(() -> child.awaitReady(() -> false, Duration.ofMinutes(1)))
        .hasMessageContainingAll("child exited with code 3", "bad flag");
  }

  @Test
  void aChildThatNeverGetsReadyIsStopped() {
    ChildProcess child = start("sleep", "600");

    assertThatThrownBy(() -> child.awaitReady(() -> false, Duration.ZERO))
        .hasMessageContaining("was not ready");
    assertThat(child.isAlive()).isFalse();
  }

  @Test
  void aPidFileSparesAProcessThatOnlySharesTheId() throws IOException {
    try (ChildProcess stranger = start("sleep", "600")) {
      Path file = folder.resolve("pid");
      Files.writeString(file, stranger.handle().pid() + "\n" + Instant.now().minusSeconds(3600));

      new PidFile(file).stop(Duration.ZERO);

      assertThat(stranger.isAlive()).isTrue();
    }
  }

  private ChildProcess start(String... command) {
    return ChildProcess.start("child", new ProcessBuilder(command), folder.resolve("log"));
  }
}
