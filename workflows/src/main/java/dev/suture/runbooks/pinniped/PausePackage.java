package dev.suture.runbooks.pinniped;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.util.List;

/**
 * The first half of a kick. Resuming the package gives its App a new generation, and so a run that
 * does not wait out the backoff.
 *
 * @param failedJob the UID of the Job that failed; empty if somebody has deleted it already
 */
public record PausePackage(String namespace, String name, String uid, String failedJob)
    implements ChangeSpec {

  @Override
  public Reversibility reversibility() {
    return Reversibility.TEMPORARY;
  }

  @Override
  public String summary() {
    return "Pause package " + name + ", so that resuming it starts a reconcile";
  }

  @Override
  public String object() {
    return "PackageInstall " + namespace + "/" + name;
  }

  @Override
  public List<Edit> edits() {
    return List.of(new Edit("spec.paused", null, "true"));
  }

  @Override
  public List<Command> commands() {
    return List.of(setPaused("true"));
  }

  @Override
  public List<Command> undoCommands() {
    return List.of(setPaused("null"));
  }

  private Command setPaused(String value) {
    String install = "packageinstalls.packaging.carvel.dev/" + name;
    String patch = "{\"spec\":{\"paused\":" + value + "}}";
    return Command.of("kubectl", "-n", namespace, "patch", install, "--type=merge", "-p", patch);
  }
}
