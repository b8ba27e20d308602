package dev.suture.runbooks.carvel;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.util.List;

/** Creates a secret that holds one overlay file. The content is Suture's own, and is not secret. */
public record CreateSecret(String namespace, String name, String file, String content)
    implements ChangeSpec {
  @Override
  public Reversibility reversibility() {
    return Reversibility.REVERSIBLE;
  }

  @Override
  public String summary() {
    return "Create the overlay secret " + namespace + "/" + name;
  }

  @Override
  public String object() {
    return "Secret " + namespace + "/" + name;
  }

  @Override
  public List<Edit> edits() {
    return List.of(new Edit("data[" + file + "]", null, content));
  }

  @Override
  public List<Command> commands() {
    return List.of(
        Command.of(
            "kubectl",
            "-n",
            namespace,
            "create",
            "secret",
            "generic",
            name,
            "--from-literal=" + file + "=" + content));
  }

  @Override
  public List<Command> undoCommands() {
    return List.of(
        Command.of("kubectl", "-n", namespace, "delete", "secret", name, "--ignore-not-found"));
  }
}
