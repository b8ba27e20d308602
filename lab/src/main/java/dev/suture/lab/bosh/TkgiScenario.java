package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.Lab;
import dev.suture.lab.Scenario;
import java.util.List;
import java.util.Map;

/** One cluster whose upgrade failed, beside one whose upgrade worked. */
@AutoService(Scenario.class)
public final class TkgiScenario implements Scenario {
  private static final String CLUSTER = "payments";

  @Override
  public String name() {
    return "tkgi-aws-hostname";
  }

  @Override
  public String story() {
    return "The upgrade of TKGI cluster payments to 1.18 has failed: its workers took their names from the VPC's own domain, so AWS does not know them and coredns has nowhere to run.";
  }

  @Override
  public List<String> otherStandIns() {
    return List.of("the BOSH Director", "UAA", "the TKGI API", "AWS's cloud controller");
  }

  @Override
  public void plant(Lab lab) {
    foundation(lab).plant(CLUSTER);
    foundation(lab).plant("reporting", ServiceInstance.Variant.HEALTHY);
  }

  @Override
  public void configure(Lab lab, ObjectNode config) {
    ObjectNode settings = foundation(lab).settings();
    settings.putObject("clusters").put(CLUSTER, Lab.TARGET);
    config.withObject("/targets/" + target()).set("tkgi", settings);
  }

  @Override
  public String target() {
    return "lab-tkgi";
  }

  @Override
  public Map<String, String> parameters() {
    return Map.of("cluster", CLUSTER);
  }

  private static Foundation foundation(Lab lab) {
    return lab.service(Foundation.class, () -> new Foundation(lab));
  }
}
