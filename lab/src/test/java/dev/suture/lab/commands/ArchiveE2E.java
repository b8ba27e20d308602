package dev.suture.lab.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.suture.programs.ChildProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(
    named = "suture.archive",
    matches = ".+",
    disabledReason = "-Dquick builds no archive")
class ArchiveE2E {
  private static final Duration LIMIT = Duration.ofMinutes(8);

  @TempDir Path folder;

  @Test
  void theUnpackedArchiveRunsTheDemoAndLeavesNothingBehind() throws IOException {
    Path home = Files.createDirectory(folder.resolve("with space"));
    Path scratch = Files.createDirectory(folder.resolve("scratch"));
    ProcessBuilder unpack =
        new ProcessBuilder(
            "tar", "-xzf", System.getProperty("suture.archive"), "--strip-components=1");
    ChildProcess tar =
        ChildProcess.start("tar", unpack.directory(home.toFile()), folder.resolve("tar.log"));
    assertThat(tar.awaitExit(LIMIT)).isZero();
    Path link = Files.createSymbolicLink(folder.resolve("suture"), home.resolve("bin/suture"));

    ProcessBuilder command = new ProcessBuilder(link.toString(), "demo", "--yes");
    command
        .directory(folder.toFile())
        .environment()
        .put("JAVA_OPTS", "-Djava.io.tmpdir=" + scratch);
    Path log = folder.resolve("demo.log");
    try (ChildProcess demo = ChildProcess.start("the demo", command, log)) {
      demo.awaitReady(() -> read(log).contains("Temporal UI"), LIMIT);
      List<ProcessHandle> servers = demo.handle().descendants().toList();

      assertThat(demo.awaitExit(LIMIT)).as(() -> read(log)).isZero();

      assertThat(read(log)).contains("Stand-ins", "fallback-on-replace", "fixed");
      assertThat(servers).hasSize(4).noneMatch(ProcessHandle::isAlive);
      assertThat(scratch).isEmptyDirectory();
    }
  }

  private static String read(Path log) {
    return contentOf(log.toFile());
  }
}
