package dev.suture.lab.bosh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.catalog.Observation;
import dev.suture.lab.bosh.Journal.Action;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.proxy.Request;
import dev.suture.lab.proxy.Rule;
import dev.suture.lab.testing.SharedLab;
import dev.suture.plan.Change;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Receipt;
import dev.suture.plan.Verdict;
import dev.suture.step.Trouble;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release and the runtime config, one attempt at a time. */
class FirstStageIT extends OnABench {
  @Test
  void uploadsAFileOnlyIfItsSumIsRight(@TempDir Path folder) throws Exception {
    foundation.releases().setOnline(false);
    Change download = Bench.change(bench.plan(CLUSTER), "UploadRelease");
    assertTrouble(() -> bench.apply(download), Trouble.REFUSED, "set osConf.file");
    foundation.journal().clear();

    byte[] tarball = tarball();
    Path file = Files.write(folder.resolve("os-conf.tgz"), tarball);
    reconfigure(settings -> settings.putObject("osConf").put("file", file.toString()));
    assertVerdict(Verdict.BLOCKED, "should be daf34e35");

    String sha1 = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(tarball));
    reconfigure(
        settings -> settings.putObject("osConf").put("file", file.toString()).put("sha1", sha1));
    Change upload = Bench.change(bench.plan(CLUSTER), "UploadRelease");
    Files.writeString(file, "swapped after the approval");
    assertTrouble(() -> bench.apply(upload), Trouble.REFUSED, "its sha1 is");
    assertThat(foundation.journal().effects()).isEmpty();

    Files.write(file, tarball);
    bench.apply(upload);
    assertThat(foundation.releases().has("os-conf", "22.2.1", "pre-start-script")).isTrue();
  }

  @Test
  void aConfigSavedBetweenTheReadAndTheWriteSurvives() {
    Change change = plannedConfig();
    Predicate<Request> colleagueIsFirst =
        request -> {
          if (request.isWrite()) {
            foundation.configs().save(Rig.configOf(cluster), Rig.FLUENTD);
          }
          return false;
        };
    rig.director.hold(colleagueIsFirst, 1);

    assertTrouble(() -> bench.apply(change), Trouble.BUSY, "412");
    assertTrouble(() -> bench.apply(change), Trouble.REFUSED, "other content");
    assertThat(bench.undo(change, null).effect()).isEqualTo(Receipt.Effect.FOUND);
    assertThat(stored().orElseThrow().content()).contains("fluentd");
    assertThat(foundation.journal().effects()).isEmpty();
  }

  @Test
  void theEqualConfigOfAnotherRunIsNotOurs() {
    Change change = plannedConfig();
    bench.apply(change, "another-run", false);

    assertThat(bench.apply(change).effect()).isEqualTo(Receipt.Effect.FOUND);
    bench.undo(change, null);
    assertThat(foundation.journal().actions()).containsExactly(Action.SAVE_CONFIG);
  }

  @Test
  void anEditedConfigFailsItsReadBackAndIsNotDeleted() {
    Diagnosis planned = bench.plan(CLUSTER);
    Change change = Bench.change(planned, "ApplyRuntimeConfig");
    Receipt receipt = bench.apply(change);
    ObjectNode edited = stored().orElseThrow().tree();
    edited.withArray("/addons/0/include/deployments").add("another-cluster");
    foundation.configs().save(Rig.configOf(cluster), Json.toYaml(edited));

    assertThat(bench.observe(Bench.check(planned, "RuntimeConfigSaved")))
        .isInstanceOf(Observation.Failed.class);
    assertTrouble(() -> bench.undo(change, receipt), Trouble.REFUSED, "has edited");
    assertThat(stored().orElseThrow().content()).contains("another-cluster");
  }

  @Test
  void anEmptyConfigTurnsAwayASaveThatArrivesAfterItsUndo() {
    Change change = plannedConfig();
    Rule late = rig.director.hold(Request.write("POST", "/configs"), 1);
    CompletableFuture<Receipt> saving = CompletableFuture.supplyAsync(() -> bench.apply(change));
    late.awaitHit();
    bench.leaveARequestUnanswered();

    assertUnsettled(bench.undo(change, null), "an empty config");
    late.release();

    assertThat(saving)
        .failsWithin(SharedLab.PATIENCE)
        .withThrowableThat()
        .withMessageContaining("412");
    assertOnlyAnEmptyConfigIsLeft();
  }

  @Test
  void anUndoEmptiesTheConfigWhileACopyOfItsSaveMayFollowAndCanBeRepeated() {
    Change change = plannedConfig();
    Receipt receipt = bench.apply(change);
    bench.leaveARequestUnanswered();
    rig.director.dropReply(Request.write("POST", "/configs"), 1);

    assertTrouble(() -> bench.undo(change, receipt), Trouble.NO_ANSWER, "did not answer");
    assertUnsettled(bench.undo(change, receipt), "No deploy had picked");
    assertUnsettled(bench.undo(change, receipt), "an empty config");

    assertOnlyAnEmptyConfigIsLeft();
    assertThat(foundation.journal().actions())
        .containsExactly(Action.SAVE_CONFIG, Action.SAVE_EMPTY_CONFIG, Action.DELETE_CONFIG);
  }

  @Test
  void somebodyElsesConfigIsNeverEmptied() {
    Change change = plannedConfig();
    bench.apply(change, "another-run", false);
    bench.leaveARequestUnanswered();

    assertThat(bench.undo(change, null).effect()).isEqualTo(Receipt.Effect.FOUND);
    assertThat(foundation.journal().actions()).containsExactly(Action.SAVE_CONFIG);
  }

  private static void assertUnsettled(Receipt receipt, String note) {
    assertThat(receipt.leavesItUnsettled()).isTrue();
    assertThat(receipt.note()).contains(note);
  }

  private void assertOnlyAnEmptyConfigIsLeft() {
    assertThat(foundation.configs().versions())
        .filteredOn(config -> config.name().equals(Rig.configOf(cluster)))
        .extracting(ConfigStore.Config::tree)
        .containsExactly(Json.yaml("{releases: [], addons: []}"));
  }

  @Test
  void anUndoSaysThatARunningDeployMayHaveTheConfig() {
    rig.addOsConf();
    Change change = plannedConfig();
    Receipt receipt = bench.apply(change);
    foundation.deployer().beforeWorkers().apply();
    foundation.broker().upgrade(cluster);
    foundation.deployer().beforeWorkers().awaitHold();

    assertThat(bench.undo(change, receipt).note()).contains("may have picked the config up");
  }

  private Change plannedConfig() {
    return Bench.change(bench.plan(CLUSTER), "ApplyRuntimeConfig");
  }

  private Optional<ConfigStore.Config> stored() {
    return foundation.configs().current(Rig.configOf(cluster));
  }

  private static byte[] tarball() throws IOException {
    byte[] manifest =
        "{name: os-conf, version: 22.2.1, jobs: [{name: pre-start-script}]}".getBytes(UTF_8);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      TarArchiveEntry entry = new TarArchiveEntry("./release.MF");
      entry.setSize(manifest.length);
      tar.putArchiveEntry(entry);
      tar.write(manifest);
      tar.closeArchiveEntry();
    }
    return bytes.toByteArray();
  }
}
