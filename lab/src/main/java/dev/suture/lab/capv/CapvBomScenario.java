package dev.suture.lab.capv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.Lab;
import dev.suture.lab.Scenario;
import java.nio.file.Path;
import java.util.List;

/** A bootstrap host whose Tanzu CLI would install the faulty CAPV. */
@AutoService(Scenario.class)
public final class CapvBomScenario implements Scenario {
  @Override
  public String name() {
    return "capv-bom";
  }

  @Override
  public String story() {
    return "The Tanzu CLI on this host would install CAPV v0.7.11, which cannot choose among several datacenters.";
  }

  @Override
  public List<String> otherStandIns() {
    return List.of("the Tanzu CLI's config folder");
  }

  @Override
  public void plant(Lab lab) {
    BootstrapHost.plant(folder(lab));
  }

  @Override
  public void configure(Lab lab, ObjectNode config) {
    new BootstrapHost(folder(lab)).addTo(config, target());
  }

  @Override
  public String target() {
    return BootstrapHost.TARGET;
  }

  private static Path folder(Lab lab) {
    return lab.folder().resolve("host/tanzu");
  }
}
