package dev.suture.runbooks.tkgi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What addon filters can see of a BOSH deployment.
 *
 * @param osConfVersion the version of os-conf in its own manifest, if there is one
 */
public record Deployment(
    String name, List<String> teams, List<Group> groups, @Nullable String osConfVersion) {

  public record Job(String name, String release) {}

  /** An instance group. */
  public record Group(
      String name,
      String os,
      String lifecycle,
      List<String> azs,
      List<String> networks,
      List<Job> jobs) {

    boolean linuxWorker() {
      return isLinuxWorker(name) && !os.startsWith("windows");
    }
  }

  /** Node pools are {@code worker-POOL}. Windows groups start with {@code windows-worker}. */
  public static boolean isLinuxWorker(String group) {
    return group.equals("worker") || group.startsWith("worker-");
  }

  List<Group> linuxWorkers() {
    return groups.stream().filter(Group::linuxWorker).toList();
  }
}
