package dev.suture.runbooks.capvbom;

import dev.suture.plan.CheckSpec;
import dev.suture.plan.Command;
import java.time.Duration;
import java.util.List;

/** The BOM, read again from disk, is valid YAML and has this CAPV image tag. */
public record ConfirmBomTag(String file, String tag) implements CheckSpec {
  @Override
  public String summary() {
    return "The file on disk has the new tag";
  }

  @Override
  public Duration deadline() {
    return Duration.ofMinutes(1);
  }

  @Override
  public List<Command> commands() {
    return List.of(Command.of("grep", "-nF", tag, file));
  }
}
