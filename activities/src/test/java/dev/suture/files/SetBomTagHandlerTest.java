package dev.suture.files;

import static dev.suture.files.BomFileTest.NEW;
import static dev.suture.files.BomFileTest.OLD;
import static dev.suture.files.BomFileTest.bom;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.suture.catalog.Observation;
import dev.suture.catalog.WriteContext;
import dev.suture.plan.Receipt;
import dev.suture.plan.Receipt.Effect;
import dev.suture.runbooks.capvbom.SetBomTag;
import dev.suture.step.Trouble;
import dev.suture.targets.Target;
import dev.suture.targets.TargetException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetBomTagHandlerTest {
  /** An edit writes twice: its draft and backup, and then the rename. */
  private static final int RENAME = 2;

  private final SetBomTagHandler handler = new SetBomTagHandler();
  private Path file;
  private HostTarget host;
  private SetBomTag spec;

  @BeforeEach
  void writeBom(@TempDir Path folder) throws IOException {
    file = Files.writeString(folder.toRealPath().resolve("bom.yaml"), bom(OLD));
    host = new HostTarget("host", folder);
    spec = new SetBomTag(file.toString(), OLD, NEW, 9);
  }

  @Test
  void keepsTheModeAndABackupAndLeavesNothingElse() throws IOException {
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));

    Receipt receipt = handler.apply(spec, new Run("a"));

    Path backup = file.resolveSibling("bom.yaml.suture-a.bak");
    assertThat(file).hasContent(bom(NEW));
    assertThat(backup).hasContent(bom(OLD));
    assertThat(receipt.note()).contains(backup.toString());
    assertThat(files()).containsExactlyInAnyOrder(file, backup);
    for (Path written : files()) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(written)))
          .isEqualTo("rw-r-----");
    }
  }

  @Test
  void keepsAnotherUsersOwnership() throws IOException {
    assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "only root can give a file away");
    Files.setAttribute(file, "unix:uid", 4242);
    Files.setAttribute(file, "unix:gid", 4343);

    handler.apply(spec, new Run("a"));

    assertThat(file).hasContent(bom(NEW));
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .isEqualTo(Map.of("uid", 4242, "gid", 4343));
  }

  @Test
  void aReaderThatHasTheFileOpenSeesAllOfTheOldOne() throws IOException {
    try (InputStream reader = Files.newInputStream(file)) {
      handler.apply(spec, new Run("a"));

      assertThat(reader).hasContent(bom(OLD));
    }
  }

  @Test
  void aRepeatKnowsItsOwnEditFromAnEqualOne() {
    handler.apply(spec, new Run("a"));

    assertThat(handler.apply(spec, new Run("a")).effect()).isEqualTo(Effect.WRITTEN);
    assertThat(handler.apply(spec, new Run("b")).effect()).isEqualTo(Effect.FOUND);
    assertThat(handler.undo(spec, new Run("b")).effect()).isEqualTo(Effect.FOUND);
    assertThat(file).hasContent(bom(NEW));
  }

  @Test
  void aCrashBeforeTheRenameLeavesTheFileWholeAndTheRetryFinishes() {
    crashBeforeRename();
    assertThat(file).hasContent(bom(OLD));

    assertThat(handler.apply(spec, new Run("a")).effect()).isEqualTo(Effect.WRITTEN);
    assertThat(file).hasContent(bom(NEW));
  }

  @Test
  void theSameEditMadeByHandAfterACrashIsNotOursToUndo() throws IOException {
    crashBeforeRename();
    Files.writeString(file, bom(NEW));

    assertThat(handler.undo(spec, new Run("a")).effect()).isEqualTo(Effect.FOUND);
    assertThat(file).hasContent(bom(NEW));
    assertThat(files()).containsExactly(file);
  }

  @Test
  void aStalledEditCannotLandAfterItsUndo() {
    Run stalled = new Run("a", RENAME, () -> handler.undo(spec, new Run("a")));

    assertThatThrownBy(() -> handler.apply(spec, stalled)).isInstanceOf(TargetException.class);
    assertThat(file).hasContent(bom(OLD));
  }

  @Test
  void anotherEditDuringOursSurvivesAndWeTryAgain() throws IOException {
    Run raced = new Run("a", RENAME, () -> overwrite(bom(OLD) + "# theirs\n"));

    assertThatThrownBy(() -> handler.apply(spec, raced))
        .isInstanceOfSatisfying(
            TargetException.class, e -> assertThat(e.trouble()).isEqualTo(Trouble.BUSY));
    assertThat(files()).containsExactly(file);

    handler.apply(spec, new Run("a"));
    assertThat(file).hasContent(bom(NEW) + "# theirs\n");
  }

  @Test
  void theUndoKeepsLaterEditsToOtherLines() throws IOException {
    handler.apply(spec, new Run("a"));
    overwrite("# theirs\n" + bom(NEW));

    assertThat(handler.inPlace(spec, host, "a")).isTrue();
    handler.undo(spec, new Run("a"));

    assertThat(file).hasContent("# theirs\n" + bom(OLD));
    assertThat(files()).containsExactly(file);
  }

  @Test
  void somebodyElsesTagIsNeitherReplacedNorUndone() {
    handler.apply(spec, new Run("a"));
    overwrite(bom("v0.7.12"));

    assertThatThrownBy(() -> handler.apply(spec, new Run("b"))).hasMessageContaining("v0.7.12");
    assertThat(handler.undo(spec, new Run("a")).effect()).isEqualTo(Effect.FOUND);
    assertThat(file).hasContent(bom("v0.7.12"));
  }

  @Test
  void anOlderRunDoesNotOwnALaterRunsEdit() throws IOException {
    handler.apply(spec, new Run("a"));
    Files.setLastModifiedTime(new MarkedEdit(file, "a").backup(), FileTime.fromMillis(0));
    overwrite(bom(OLD));
    handler.apply(spec, new Run("b"));

    assertThat(handler.inPlace(spec, host, "a")).isFalse();
    assertThat(handler.inPlace(spec, host, "b")).isTrue();
  }

  @Test
  void refusesALinkThatTookTheFilesPlaceAfterThePlan(@TempDir Path elsewhere) throws IOException {
    Path other = Files.move(file, elsewhere.resolve("other.yaml"));
    Files.createSymbolicLink(file, other);

    assertThatThrownBy(() -> handler.apply(spec, new Run("a")))
        .hasMessageContaining("leads outside");
    assertThat(other).hasContent(bom(OLD));
  }

  private void crashBeforeRename() {
    Runnable crash =
        () -> {
          throw new IllegalStateException("killed");
        };
    assertThatThrownBy(() -> handler.apply(spec, new Run("a", RENAME, crash))).hasMessage("killed");
  }

  private void overwrite(String text) {
    try {
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.list(file.getParent())) {
      return all.toList();
    }
  }

  /** One attempt of a run, in which something may happen just before one of its writes. */
  private final class Run implements WriteContext {
    private final String mark;
    private final int interruptedWrite;
    private final Runnable interruption;
    private int writes;

    Run(String mark) {
      this(mark, 0, () -> {});
    }

    Run(String mark, int interruptedWrite, Runnable interruption) {
      this.mark = mark;
      this.interruptedWrite = interruptedWrite;
      this.interruption = interruption;
    }

    @Override
    public <T> T write(Supplier<T> request) {
      writes++;
      if (writes == interruptedWrite) {
        interruption.run();
      }
      return request.get();
    }

    @Override
    public Target target() {
      return host;
    }

    @Override
    public String mark() {
      return mark;
    }

    @Override
    public boolean uncertain() {
      return true;
    }

    @Override
    public boolean unanswered() {
      return false;
    }

    @Override
    public Optional<Receipt> receipt() {
      return Optional.empty();
    }

    @Override
    public Observation await(Duration limit, Supplier<Observation> observer) {
      return observer.get();
    }
  }
}
