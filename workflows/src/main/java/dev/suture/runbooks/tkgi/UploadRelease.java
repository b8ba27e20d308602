package dev.suture.runbooks.tkgi;

import static java.util.Objects.requireNonNullElse;

import dev.suture.plan.ChangeSpec;
import dev.suture.plan.Command;
import dev.suture.plan.Edit;
import dev.suture.plan.Reversibility;
import java.time.Duration;
import java.util.List;

/**
 * Gives the Director a release.
 *
 * @param job the release is there only once it has this job
 * @param source a URL that the Director downloads, or if {@code local}, a file on the worker
 */
public record UploadRelease(
    String name, String version, String job, String source, boolean local, String sha1)
    implements ChangeSpec {

  static UploadRelease of(OsConf osConf) {
    String source = requireNonNullElse(osConf.file(), OsConf.URL);
    boolean local = osConf.file() != null;
    return new UploadRelease(OsConf.NAME, OsConf.VERSION, OsConf.JOB, source, local, osConf.sha1());
  }

  @Override
  public Reversibility reversibility() {
    return Reversibility.REVERSIBLE;
  }

  @Override
  public String summary() {
    return "Upload release %s %s".formatted(name, version);
  }

  @Override
  public String object() {
    return "BOSH release " + name + "/" + version;
  }

  @Override
  public List<Edit> edits() {
    return List.of(new Edit(local ? "file" : "url", null, source), new Edit("sha1", null, sha1));
  }

  @Override
  public List<Command> commands() {
    if (!local) {
      return List.of(Command.of("bosh", "upload-release", "--sha1", sha1, source));
    }
    // Nothing on BOSH's side checks the sum of a file.
    String checkThenUpload =
        "printf '%s  %s\\n' \"$1\" \"$2\" | sha1sum -c && bosh upload-release \"$2\"";
    return List.of(Command.of("sh", "-c", checkThenUpload, "sh", sha1, source));
  }

  @Override
  public Duration timeout() {
    return Duration.ofMinutes(20);
  }
}
