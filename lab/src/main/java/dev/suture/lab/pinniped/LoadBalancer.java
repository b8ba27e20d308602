package dev.suture.lab.pinniped;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.cluster.Cache;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.StandIn;
import java.time.Duration;

/** Gives an address to each of Pinniped's Services of type LoadBalancer. */
@AutoService(StandIn.class)
public final class LoadBalancer implements StandIn {
  /** On a Service: the load balancer is not up yet, so no address is given. */
  static final String WITHHELD = "lab.suture.dev/address-withheld";

  private static final Duration ALLOCATION = Duration.ofMillis(400);

  @Override
  public String standsInFor() {
    return "the load balancer";
  }

  @Override
  public void start(LabCluster cluster) {
    Cache services = cluster.cache(Kind.SERVICE);
    cluster.loop(
        Kind.SERVICE,
        (key, loop) ->
            services
                .find(key)
                .filter(service -> key.namespace().equals(Pinniped.JOB.namespace()))
                .filter(LoadBalancer::isWaiting)
                .filter(service -> Json.annotation(service, WITHHELD).isEmpty())
                .ifPresent(service -> allocate(cluster, service)));
  }

  static boolean isWaiting(JsonNode service) {
    return service.at("/spec/type").asText().equals("LoadBalancer")
        && service.at("/status/loadBalancer/ingress").isEmpty();
  }

  private static void allocate(LabCluster cluster, JsonNode service) {
    cluster.pace().sleep(ALLOCATION);
    ObjectNode status = Json.yaml("loadBalancer: {ingress: [{ip: 192.0.2.10}]}");
    cluster.api().setStatus(Kind.SERVICE, service, status);
  }
}
