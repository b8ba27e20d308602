package dev.suture.runbooks.tkgi;

import dev.suture.runbooks.tkgi.Deployment.Group;
import dev.suture.runbooks.tkgi.Deployment.Job;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * An addon's {@code include} or {@code exclude}, by BOSH's rules: any value of a key, all keys
 * together, and an empty list is the same as no key.
 */
public record Filter(
    List<String> deployments,
    List<String> groups,
    List<String> networks,
    List<String> teams,
    List<String> azs,
    List<String> operatingSystems,
    List<String> lifecycles,
    List<Job> jobs) {

  boolean empty() {
    return Stream.of(deployments, groups, networks, teams, azs, operatingSystems, lifecycles, jobs)
        .allMatch(List::isEmpty);
  }

  boolean matches(Deployment deployment, Group group) {
    return allows(deployments, List.of(deployment.name()))
        && allows(groups, List.of(group.name()))
        && allows(networks, group.networks())
        && allows(teams, deployment.teams())
        && allows(azs, group.azs())
        && allows(operatingSystems, List.of(group.os()))
        && allows(lifecycles, List.of(group.lifecycle()))
        && allows(jobs, group.jobs());
  }

  private static <T> boolean allows(List<T> wanted, List<T> present) {
    return wanted.isEmpty() || !Collections.disjoint(wanted, present);
  }
}
