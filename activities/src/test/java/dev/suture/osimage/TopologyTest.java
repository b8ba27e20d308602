package dev.suture.osimage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.json.Json;
import dev.suture.kubernetes.KubeObject;
import dev.suture.runbooks.osimage.Destination;
import dev.suture.runbooks.osimage.Pool;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TopologyTest {
  private static final String RELEASE = "v1.33.6---vmware.1-vkr.2";
  private static final String STORED = "v1.33.6+vmware.1";
  private static final String CLUSTER =
      """
      {"metadata": {"labels": {"run.tanzu.vmware.com/tkr": "v1.33.6---vmware.1-vkr.2"}},
       "spec": {"topology": {
         "version": "v1.33.6+vmware.1",
         "variables": [{"name": "TKR_DATA", "value": {
           "v1.32.10+vmware.1": {"labels": {"run.tanzu.vmware.com/os-image": "earlier"}},
           "v1.33.6+vmware.1": {"labels": {"run.tanzu.vmware.com/os-image": "ubuntu"}}}}],
         "workers": {"machineDeployments": [
           {"name": "plain"},
           {"name": "own", "variables": {"overrides": [{"name": "TKR_DATA", "value": {
             "v1.33.6+vmware.1": {"labels": {"run.tanzu.vmware.com/os-image": "photon"}}}}]}}]}}}}
      """;

  private static Optional<String> departure(String cluster, String release, String ownImage) {
    Map<String, String> images =
        Map.of(Pool.CONTROL_PLANE, "ubuntu", "plain", "ubuntu", "own", ownImage);
    Topology topology = new Topology(new KubeObject(Json.read(cluster, JsonNode.class)));
    return topology.departureFrom(new Destination(release, STORED, images));
  }

  @Test
  void aPoolHasItsOwnRecordOrElseTheClusters() {
    assertThat(departure(CLUSTER, RELEASE, "photon")).isEmpty();
    assertThat(departure(CLUSTER, RELEASE, "ubuntu"))
        .contains("image photon for own, where the plan has ubuntu");
  }

  @Test
  void withoutARecordOnlyTheReleaseIsCompared() {
    String unrecorded = CLUSTER.replace("TKR_DATA", "other");
    assertThat(departure(unrecorded, RELEASE, "ubuntu")).isEmpty();
    assertThat(departure(unrecorded, "v1.33.6---vmware.1-vkr.1", "photon"))
        .hasValueSatisfying(text -> assertThat(text).contains("vkr.2", "vkr.1"));
  }
}
