package dev.suture.lab.capv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.suture.lab.contract.RunbookContract;
import dev.suture.lab.contract.Subject;
import dev.suture.lab.overlay.Tools;
import dev.suture.lab.proxy.Rule;
import dev.suture.lab.testing.Result;
import dev.suture.lab.testing.TestWorker;
import dev.suture.lab.testing.WorkerSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CapvBomIT extends RunbookContract {
  private static final String FIXED = withTag("v0.7.10_vmware.1");
  private static final String SITE = "jumpbox";

  private BootstrapHost host;

  /** The first is CAPV's tag. The second belongs to another component. */
  private static String withTag(String tag) {
    return BootstrapHost.BOM.replaceFirst("v0\\.7\\.11_vmware\\.1", tag);
  }

  private record Planted(BootstrapHost host) implements Subject {
    @Override
    public Map<String, String> parameters() {
      return Map.of();
    }

    @Override
    public Object state() {
      try (Stream<Path> all = Files.walk(host.folder())) {
        Map<Path, String> contents = new TreeMap<>();
        for (Path file : all.filter(Files::isRegularFile).toList()) {
          contents.put(file, Files.readString(file));
        }
        return contents;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void assertFixed() {
      assertThat(host.bom()).hasBinaryContent(FIXED.getBytes(UTF_8));
    }

    @Override
    public void drift() {
      host.write(withTag("v0.7.11_vmware.2"));
    }
  }

  private Planted plant(String bom) {
    host.write(bom);
    return new Planted(host);
  }

  @AfterEach
  void emptyTheFolder() throws IOException {
    MoreFiles.deleteDirectoryContents(host.folder(), RecursiveDeleteOption.ALLOW_INSECURE);
  }

  @Override
  protected String runbook() {
    return "capv-bom";
  }

  @Override
  protected String target() {
    return BootstrapHost.TARGET;
  }

  @Override
  protected WorkerSetup setup() {
    host = BootstrapHost.plant(lab.folder().resolve("bootstrap-host"));
    return super.setup().configure(config -> host.addTo(config, target()));
  }

  @Override
  protected Subject faulty() {
    return plant(BootstrapHost.BOM);
  }

  @Override
  protected Subject healthy() {
    return plant(FIXED.replace("v0.7.11", "v0.7.10"));
  }

  /** The article's sed would change this one. */
  @Override
  protected Subject lookAlike() {
    return plant(FIXED);
  }

  @Override
  protected List<String> writesOfAFix() {
    return List.of("replace the BOM");
  }

  @Override
  protected Supplier<List<String>> watchWrites(TestWorker writer) {
    Object before = version(host.bom());
    return () -> version(host.bom()).equals(before) ? List.of() : writesOfAFix();
  }

  private static Object version(Path file) {
    try {
      return Files.readAttributes(file, "fileKey,lastModifiedTime");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected Rule holdMidway(TestWorker doomed) {
    throw new UnsupportedOperationException("no proxy stands between a worker and its own disk");
  }

  /** The worker dies between the plan and the edit. Unit tests cover a death inside the edit. */
  @Test
  @Override
  protected void aWorkerKilledHalfWayIsReplacedAndNothingIsDoneTwice() {
    Subject subject = faulty();
    try (TestWorker doomed = setup().asProcess().start()) {
      String run = doomed.run(runbook(), target(), subject.parameters());
      String digest = doomed.awaitGate(run).at("/gate/digest").asText();
      doomed.kill();
      doomed.restartInThisJvm();

      // Temporal offers the signal to the dead worker first, so the command may not see it counted.
      doomed.cliAs("approver", "approve", run, "--plan", digest);
      doomed.awaitOutcome(run, "fixed");
      subject.assertFixed();
    }
  }

  @Test
  void keepsABackupSaysWhatToDoNextAndCanBeUndone() {
    Subject subject = faulty();
    Object before = subject.state();

    String run = start(subject);
    JsonNode finished = approveAll(worker, run);

    assertThat(finished.path("message").asText()).contains("tanzu management-cluster create");
    assertThat(beside(host.bom(), run, "bak")).hasContent(BootstrapHost.BOM);

    String undo = worker.cli("undo", run, "-o", "json").succeeded().json().path("id").asText();
    assertOutcome(approveAll(worker, undo), "fixed");
    assertThat(subject.state()).isEqualTo(before);
  }

  @Test
  void aSecondBomThatCannotBeWrittenRollsTheFirstBack() throws IOException {
    Subject subject = faulty();
    Files.copy(host.bom(), olderBom());
    Object before = subject.state();

    String run = start(subject);
    block(beside(host.bom(), run, "new"));

    assertOutcome(approveAll(worker, run), "rolled-back");
    assertThat(subject.state()).isEqualTo(before);
  }

  @Test
  void aFailedUndoNeedsAttentionAndSaysWhatIsLeft() throws IOException {
    Subject subject = faulty();
    Files.copy(host.bom(), olderBom());

    String run = start(subject);
    block(beside(host.bom(), run, "new"));
    block(beside(olderBom(), run, "undo"));
    JsonNode finished = approveAll(worker, run);

    assertOutcome(finished, "needs-attention");
    assertThat(finished.path("left").toString()).contains("The undo failed", olderBom().toString());
    assertThat(olderBom()).hasContent(FIXED);
  }

  @Test
  void theEditRunsOnTheSitesWorkerAndASiteWithNoWorkerIsReported() {
    BootstrapHost decoy = BootstrapHost.plant(lab.folder().resolve("central-host"));
    Consumer<ObjectNode> remote =
        config -> {
          decoy.addTo(config, target());
          config.withObject("/targets/" + target()).put("site", SITE);
          config.withObject("/policy/limits").put("siteWorker", "2s");
        };
    try (TestWorker central = setup().configure(remote).start()) {
      JsonNode unserved =
          central.awaitOutcome(central.run(runbook(), target(), Map.of()), "refused");
      assertThat(unserved.path("message").asText()).contains("has no worker", SITE);

      central.reconfigure(config -> config.withObject("/policy/limits").put("siteWorker", "1m"));
      try (TestWorker site = central.sibling(SITE, config -> host.addTo(config, target()))) {
        for (int round = 0; round < 3; round++) {
          Subject subject = faulty();
          assertOutcome(approveAll(central, central.run(runbook(), target(), Map.of())), "fixed");
          subject.assertFixed();
        }
      }
    }
    assertThat(decoy.bom()).hasContent(BootstrapHost.BOM);
  }

  @Test
  void thePrintedCommandsMakeTheSameFix(@TempDir Path folder) {
    Subject subject = faulty();
    Result plan = worker.cli("plan", runbook(), "--target", target(), "-o", "commands");

    Tools.run(folder, "sh", "-c", plan.out());

    subject.assertFixed();
  }

  private Path olderBom() {
    return host.bom().resolveSibling("tkg-bom-v1.4.0.yaml");
  }

  private static Path beside(Path bom, String run, String suffix) {
    return Path.of(bom + ".suture-" + run + "." + suffix);
  }

  /** Not even root can write a file in place of a folder that is not empty. */
  private static void block(Path name) throws IOException {
    Files.createDirectories(name.resolve("occupied"));
  }
}
