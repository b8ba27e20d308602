package dev.suture.lab.capv;

import com.google.auto.service.AutoService;
import dev.suture.lab.Lab;
import dev.suture.lab.Scenario;
import dev.suture.lab.cluster.StandIn;
import java.util.List;

/** A management cluster that is never created, because CAPV cannot choose a datacenter. */
@AutoService(Scenario.class)
public final class CapvDatacenterScenario implements Scenario {
  @Override
  public String name() {
    return "capv-datacenter";
  }

  @Override
  public String story() {
    return "The creation of tkg141mgmt has stalled: vCenter has several datacenters, and CAPV v0.7.11 cannot choose one.";
  }

  @Override
  public List<Class<? extends StandIn>> standIns() {
    return List.of(CapvController.class);
  }

  @Override
  public void plant(Lab lab) {
    Capv.plant(lab.cluster());
  }
}
