package dev.suture.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.suture.programs.Loopback;
import dev.suture.run.Outcome;
import dev.suture.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
  @TempDir Path folder;

  @Test
  void theDefaultIsAPrivateSqliteFileThatKeepsItsRunsAcrossARestart() throws IOException {
    RunScript run = RunScript.on("a");
    try (Store store = Store.open(StorageSettings.DEFAULT, folder)) {
      run.storeIn(store);
      assertThat(folder.resolve("data/suture.db-wal")).exists();
    }
    try (Store store = Store.open(StorageSettings.DEFAULT, folder)) {
      assertThat(store.runs().unfinished()).containsExactly(run.run());
    }
    assertThat(Files.getPosixFilePermissions(folder.resolve("data/suture.db")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void unfinishedRunsCanBeLeftOutByTheirWorkflowId() {
    RunScript known = RunScript.on("a");
    RunScript other = RunScript.on("b");
    try (Store store = Store.open(StorageSettings.DEFAULT, folder)) {
      known.storeIn(store);
      other.storeIn(store);
      RunScript.on("c").finish(Outcome.NOT_AFFECTED).storeIn(store);

      assertThat(store.runs().unfinishedExcept(Set.of(known.run().workflowId())))
          .containsExactly(other.run());
    }
  }

  @Test
  void aFileThatIsNoDatabaseIsNamedAndLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("notes.txt"), "my notes\n".repeat(100));

    assertThatThrownBy(() -> Store.open(new StorageSettings("notes.txt", null), folder))
        .isInstanceOf(StoreUnavailableException.class)
        .hasMessageContainingAll("notes.txt", "not a database");
    assertThat(file).hasContent("my notes\n".repeat(100));
  }

  @Test
  void aPostgresThatIsDownIsNamed() {
    String url = "jdbc:postgresql://127.0.0.1:" + Loopback.freePort() + "/suture";
    StorageSettings settings =
        new StorageSettings(null, new StorageSettings.Postgres(url, "suture", null));

    assertThatThrownBy(() -> Store.open(settings, folder))
        .isInstanceOf(StoreUnavailableException.class)
        .hasMessageContainingAll(url, "refused");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://ana:hunter2@db/suture",
        "jdbc:postgresql://ana:hunter2@db/suture",
        "jdbc:postgresql://db/suture?password=hunter2"
      })
  void aUrlWithAPasswordIsRefusedWithoutRepeatingIt(String url) {
    assertThatThrownBy(() -> new StorageSettings.Postgres(url, null, null))
        .isInstanceOf(BadInputException.class)
        .hasMessageNotContaining("hunter2");
  }
}
