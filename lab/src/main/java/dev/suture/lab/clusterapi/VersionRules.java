package dev.suture.lab.clusterapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Key;
import java.util.Arrays;

/** Cluster API's validating webhook, as far as it is about a topology's version. */
final class VersionRules {
  private final Api api;
  private final Dialect dialect;

  VersionRules(Api api, Dialect dialect) {
    this.api = api;
    this.dialect = dialect;
  }

  void review(JsonNode old, JsonNode cluster) throws Denial {
    String before = old.at("/spec/topology/version").asText();
    String after = cluster.at("/spec/topology/version").asText();
    if (!Resolver.isResolved(old) || before.equals(after)) {
      return;
    }
    int[] from = Versions.core(before);
    int[] to = Versions.core(after);
    if (Arrays.compare(to, from) < 0) {
      throw invalid("version cannot be decreased from \"%s\" to \"%s\"".formatted(before, after));
    }
    if (to[0] > from[0] || to[1] > from[1] + 1) {
      throw invalid("version cannot be increased from \"%s\" to \"%s\"".formatted(before, after));
    }
    if (!isUpgrading(Key.of(cluster), before)) {
      return;
    }
    if (dialect == Dialect.V1BETA2) {
      throw invalid("version cannot be changed: an upgrade is in progress");
    }
    if (to[1] > from[1]) {
      throw invalid("minor version update cannot happen at this time: an upgrade is in progress");
    }
  }

  private boolean isUpgrading(Key cluster, String version) {
    return NodeGroup.machinesOf(api, dialect, cluster).stream()
        .anyMatch(machine -> !machine.at("/spec/version").asText().equals(version));
  }

  private static Denial invalid(String reason) {
    return new Denial("spec.topology.version: Invalid value: " + reason);
  }
}
