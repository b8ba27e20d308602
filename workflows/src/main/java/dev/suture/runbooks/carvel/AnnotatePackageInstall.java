package dev.suture.runbooks.carvel;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Attaches an overlay secret to a package.
 *
 * @param version with {@code otherOverlays}, decides what the overlay is applied to. Both are here
 *     so that a change in either voids an approval
 */
public record AnnotatePackageInstall(
    String namespace,
    String name,
    String uid,
    String version,
    String annotation,
    String secret,
    Map<String, String> otherOverlays,
    @Nullable String stays)
    implements ChangeSpec {

  @Override
  public Reversibility reversibility() {
    return stays == null ? Reversibility.REVERSIBLE : Reversibility.LASTING;
  }

  @Override
  public String summary() {
    return "Attach the overlay to " + object();
  }

  @Override
  public String object() {
    return "PackageInstall " + namespace + "/" + name;
  }

  @Override
  public List<Edit> edits() {
    return List.of(new Edit("metadata.annotations[" + annotation + "]", null, secret));
  }

  @Override
  public List<Command> commands() {
    return List.of(annotate(annotation + "=" + secret));
  }

  @Override
  public List<Command> undoCommands() {
    return List.of(annotate(annotation + "-"));
  }

  /** The undo waits for kapp-controller, before and after its write. */
  @Override
  public Duration timeout() {
    return Duration.ofMinutes(5);
  }

  private Command annotate(String argument) {
    return Command.of(
        "kubectl",
        "-n",
        namespace,
        "annotate",
        "packageinstalls.packaging.carvel.dev",
        name,
        argument);
  }
}
