package dev.suture.lab.bosh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.catalog.Observation;
import dev.suture.lab.bosh.Journal.Action;
import dev.suture.lab.proxy.FaultProxy;
import dev.suture.lab.proxy.Request;
import dev.suture.lab.proxy.Rule;
import dev.suture.plan.Change;
import dev.suture.plan.Check;
import dev.suture.plan.Receipt;
import dev.suture.plan.Stage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Both stages together, carried out in other ways than a run's. */
class WholePlanIT extends OnABench {
  @Test
  void losingTheFirstReplyToEveryCallOfEveryStepCausesNoDoubleEffect() {
    List<Stage> stages = bench.plan(CLUSTER).plan().stages();
    Set<String> lost = ConcurrentHashMap.newKeySet();
    Predicate<Request> firstOfItsKind =
        request -> lost.add(request.method() + request.path() + request.query());
    Rule atBosh = rig.director.dropReply(firstOfItsKind, FaultProxy.ALWAYS);
    Rule atTkgi = rig.tkgi.dropReply(firstOfItsKind, FaultProxy.ALWAYS);

    for (Stage stage : stages) {
      for (Change change : stage.changes()) {
        lost.clear();
        assertThat(bench.applyUntilAnswered(change).effect()).isEqualTo(Receipt.Effect.WRITTEN);
      }
      for (Check check : stage.checks()) {
        lost.clear();
        assertThat(bench.settle(check)).isInstanceOf(Observation.Passed.class);
      }
    }

    assertThat(List.of(atBosh.hits(), atTkgi.hits())).allMatch(hits -> hits > 3);
    assertThat(foundation.journal().actions())
        .containsExactly(Action.UPLOAD_RELEASE, Action.SAVE_CONFIG, Action.UPGRADE);
    assertThat(cluster.status().state()).isEqualTo("succeeded");
  }

  /** The CLI is a stub that keeps what it is given. */
  @Test
  void thePrintedCommandHandsTheCliAConfigThatFixesTheCluster(@TempDir Path folder)
      throws Exception {
    Path stub = folder.resolve("bosh");
    Files.writeString(stub, "#!/bin/sh\necho \"$BOSH_ENVIRONMENT $*\" >words\ncat >config\n");
    Files.setPosixFilePermissions(stub, PosixFilePermissions.fromString("rwx------"));
    Change change = Bench.change(bench.plan(CLUSTER), "ApplyRuntimeConfig");
    String command = bench.target().aim(change.commands().get(0)).toShell();

    ProcessBuilder shell = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
    shell.environment().clear();
    shell.environment().put("PATH", folder + ":" + System.getenv("PATH"));
    assertThat(shell.start().waitFor()).isZero();

    assertThat(folder.resolve("words"))
        .hasContent(
            "%s -n update-config --type=runtime --name=%s --expected-latest-id=0 -"
                .formatted(rig.director.url(), Rig.configOf(cluster)));
    rig.addOsConf();
    foundation.configs().save(Rig.configOf(cluster), Files.readString(folder.resolve("config")));
    assertThat(bench.plan(CLUSTER).plan().stages())
        .extracting(Stage::name)
        .containsExactly("upgrade");
    foundation.broker().backdate(cluster);
    assertThat(cluster.status().state()).isEqualTo("succeeded");
  }
}
