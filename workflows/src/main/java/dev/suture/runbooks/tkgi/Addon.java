package dev.suture.runbooks.tkgi;

import static java.util.stream.Collectors.joining;

import dev.suture.runbooks.tkgi.Deployment.Group;
import dev.suture.runbooks.tkgi.Deployment.Job;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One addon that a deploy would read. Its properties are not kept, since they may hold secrets.
 *
 * @param config the runtime config that holds it; null for an addon of the manifest
 * @param osConfVersion the version of os-conf that its config or manifest names, if any
 * @param script what its {@code pre-start-script} job does
 */
public record Addon(
    @Nullable ConfigRef config,
    String name,
    Filter include,
    Filter exclude,
    List<Job> jobs,
    @Nullable String osConfVersion,
    Script script) {

  public enum Script {
    /** The very script that Suture ships. */
    SUTURE,
    /** The article's, or one that edits the same call in the same two files. */
    ARTICLE,
    OTHER;

    private static final List<String> MARKS_OF_THE_FIX =
        List.of("sed ", "meta-data/hostname", "kubelet_ctl", "kube_proxy_ctl");

    public static Script of(String text, String sutureScript) {
      if (text.strip().equals(sutureScript.strip())) {
        return SUTURE;
      }
      String code = text.lines().filter(line -> !line.strip().startsWith("#")).collect(joining());
      return MARKS_OF_THE_FIX.stream().allMatch(code::contains) ? ARTICLE : OTHER;
    }
  }

  boolean reaches(Deployment deployment, Group group) {
    boolean excluded = !exclude.empty() && exclude.matches(deployment, group);
    return include.matches(deployment, group) && !excluded;
  }

  boolean runsPreStartScript() {
    return jobs.stream().anyMatch(job -> job.name().equals(OsConf.JOB));
  }

  boolean usesOsConf() {
    return jobs.stream().anyMatch(job -> job.release().equals(OsConf.NAME));
  }

  String describe() {
    String holder = config == null ? "the manifest" : "runtime config '" + config.name() + "'";
    return "addon '%s' of %s".formatted(name, holder);
  }
}
