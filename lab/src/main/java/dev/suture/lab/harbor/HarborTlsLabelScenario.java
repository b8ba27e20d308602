package dev.suture.lab.harbor;

import com.google.auto.service.AutoService;
import dev.suture.lab.Lab;
import dev.suture.lab.Scenario;
import dev.suture.lab.carvel.KappController;
import dev.suture.lab.cluster.StandIn;
import java.util.List;

/** A Harbor release that labels its internal secrets as if clusters should trust them. */
@AutoService(Scenario.class)
public final class HarborTlsLabelScenario implements Scenario {
  @Override
  public String name() {
    return "harbor-tls-label";
  }

  @Override
  public String story() {
    return "Harbor has put its trust label on seven internal secrets, so a workload cluster keeps replacing its nodes.";
  }

  @Override
  public List<Class<? extends StandIn>> standIns() {
    return List.of(KappController.class, CertManager.class, RegistryTrust.class);
  }

  @Override
  public void plant(Lab lab) {
    Harbor.plant(lab.cluster());
  }
}
