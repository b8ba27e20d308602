package dev.suture.runbooks.capvbom;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.util.List;

/**
 * Sets the CAPV image tag in a BOM, and leaves every other byte as it is.
 *
 * @param baseline the tag's line, which only the manual commands use
 */
public record SetBomTag(String file, String before, String after, int baseline)
    implements ChangeSpec {

  public static final String KEY =
      "components.cluster_api_vsphere[0].images.capvControllerImage.tag";

  @Override
  public Reversibility reversibility() {
    return Reversibility.REVERSIBLE;
  }

  @Override
  public String summary() {
    return "Set the CAPV image tag in the BOM to " + after;
  }

  @Override
  public String object() {
    return "File " + file;
  }

  @Override
  public List<Edit> edits() {
    return List.of(new Edit(KEY, before, after));
  }

  @Override
  public List<Command> commands() {
    return List.of(sed(before, after));
  }

  @Override
  public List<Command> undoCommands() {
    return List.of(sed(after, before));
  }

  /** Of a tag's characters only the dot means anything to sed. GNU and BSD both take -i.bak. */
  private Command sed(String from, String to) {
    String script = baseline + "s/" + from.replace(".", "\\.") + "/" + to + "/";
    return Command.of("sed", "-i.bak", script, file);
  }
}
