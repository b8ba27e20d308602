package dev.suture.runbooks.capv;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.time.Duration;
import java.util.List;

/** Sets the image of one container of a Deployment, found by its name. */
public record SetImage(
    String namespace, String deployment, String uid, String container, String before, String after)
    implements ChangeSpec {

  @Override
  public Reversibility reversibility() {
    return Reversibility.REVERSIBLE;
  }

  @Override
  public String summary() {
    return "Set the image tag of container %s to %s".formatted(container, Image.parse(after).tag());
  }

  @Override
  public String object() {
    return "Deployment " + namespace + "/" + deployment;
  }

  @Override
  public List<Edit> edits() {
    String field = "spec.template.spec.containers[name=" + container + "].image";
    return List.of(new Edit(field, before, after));
  }

  @Override
  public List<Command> commands() {
    return List.of(setImage(after));
  }

  @Override
  public List<Command> undoCommands() {
    return List.of(setImage(before));
  }

  /** The undo waits for the old pods to be back. */
  @Override
  public Duration timeout() {
    return Duration.ofMinutes(6);
  }

  private Command setImage(String image) {
    String name = "deployment/" + deployment;
    return Command.of("kubectl", "-n", namespace, "set", "image", name, container + "=" + image);
  }
}
