package dev.suture.lab.bootstrap;

import com.google.auto.service.AutoService;
import dev.suture.lab.Lab;
import dev.suture.lab.Scenario;
import dev.suture.lab.cluster.StandIn;
import java.util.List;
import java.util.Map;

/** An upgrade that hangs because kapp cannot update a kapp-controller installed by hand. */
@AutoService(Scenario.class)
public final class KappControllerConflictScenario implements Scenario {
  private static final String NAMESPACE = "test-namespace";
  private static final String CLUSTER = "test-cluster";

  @Override
  public String name() {
    return "kapp-controller-conflict";
  }

  @Override
  public String story() {
    return "The upgrade of test-cluster hangs: its kapp-controller was installed by hand, and the package cannot take it over.";
  }

  @Override
  public List<Class<? extends StandIn>> standIns() {
    return List.of(ClusterBootstrapController.class);
  }

  @Override
  public void plant(Lab lab) {
    GuestCluster.plant(lab.cluster(), NAMESPACE, CLUSTER);
  }

  @Override
  public Map<String, String> parameters() {
    return Map.of("namespace", NAMESPACE, "cluster", CLUSTER);
  }
}
