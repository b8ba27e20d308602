package dev.suture.lab.bosh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.contract.Subject;
import dev.suture.lab.testing.SharedLab;
import java.util.List;
import java.util.Map;

/** A TKGI cluster for one test. */
record ClusterSubject(Foundation foundation, ServiceInstance cluster) implements Subject {
  private static final Kind NODE = Kind.clusterWide("v1", "Node", "nodes");
  private static final String PIN =
      """
      releases: [{name: os-conf, version: 21.0.0}]
      addons:
      - name: tuning
        include: {deployments: [%s], instance_groups: [master]}
        jobs: [{name: sysctl, release: os-conf}]
      """;

  @Override
  public Map<String, String> parameters() {
    return Map.of("cluster", cluster.name());
  }

  /** Every version of every config is part of it. */
  @Override
  public Object state() {
    return List.of(
        foundation.configs().versions(),
        cluster.status(),
        cluster.version(),
        cluster.patchedGroups());
  }

  @Override
  public void assertFixed() {
    assertThat(cluster.status().state()).isEqualTo("succeeded");
    for (Vm worker : cluster.vms().stream().filter(Vm::linuxWorker).toList()) {
      Key name = Key.clusterWide(worker.hostname("ec2.internal"));
      JsonNode node = SharedLab.lab().cluster().api().get(NODE, name);
      assertThat(node.at("/spec/providerID").asText()).endsWith(worker.cid());
    }
  }

  /**
   * A colleague pins another version of os-conf, with which the first plan would fail to deploy.
   */
  @Override
  public void drift() {
    foundation.releases().add("os-conf", "21.0.0", "sysctl", "pre-start-script");
    foundation.configs().save("tuning-" + cluster.name(), PIN.formatted(cluster.deployment()));
  }
}
