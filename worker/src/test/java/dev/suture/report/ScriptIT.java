package dev.suture.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.suture.plan.Change;
import dev.suture.plan.Command;
import dev.suture.plan.Diagnosis;
import dev.suture.plan.Reversibility;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs printed plans in a real shell. */
class ScriptIT {
  @Test
  void putsTemporaryChangesBackOnceAndBeforeTheChecks() throws Exception {
    Process shell = run(Command.of("echo", "it's $(not) `run`"));

    assertThat(output(shell)).containsExactly("pause", "it's $(not) `run`", "resume", "verify");
    assertThat(shell.waitFor()).isZero();
  }

  @Test
  void stopsAtAFailureAndStillPutsThemBack() throws Exception {
    Process shell = run(Command.of("false"));

    assertThat(output(shell)).containsExactly("pause", "resume");
    assertThat(shell.waitFor()).isEqualTo(1);
  }

  private static Process run(Command write) throws Exception {
    List<Change> changes =
        List.of(
            Samples.change("Pause", Reversibility.TEMPORARY, echo("pause"), echo("resume")),
            Samples.change("Write", Reversibility.REVERSIBLE, write, echo("undone")));
    Diagnosis diagnosis =
        Samples.affected("x\necho escaped", changes, Samples.check("Works", echo("verify")));
    return new ProcessBuilder("sh", "-c", Script.of(diagnosis, command -> command))
        .redirectErrorStream(true)
        .start();
  }

  private static Command echo(String word) {
    return Command.of("echo", word);
  }

  private static List<String> output(Process shell) throws Exception {
    return new String(shell.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }
}
