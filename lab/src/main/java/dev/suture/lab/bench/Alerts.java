package dev.suture.lab.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import java.util.List;

/** Webhook bodies, as Alertmanager sends them for Suture's own rules. */
final class Alerts {
  static final String HARBOR = "harbor-tls-label";
  static final String CONFLICT = "kapp-controller-conflict";

  private Alerts() {}

  static String harbor() {
    ObjectNode body = Json.object();
    add(body, "SutureHarborTlsLabel");
    return body.toString();
  }

  static String conflicts(List<Key> clusters) {
    ObjectNode body = Json.object();
    for (Key cluster : clusters) {
      add(body, "SutureKappControllerConflict")
          .put("suture_param_namespace", cluster.namespace())
          .put("suture_param_cluster", cluster.name());
    }
    return body.toString();
  }

  /** Returns the new alert's labels. */
  private static ObjectNode add(ObjectNode body, String name) {
    ObjectNode alert = body.withArray("/alerts").addObject().put("status", "firing");
    return alert.putObject("labels").put("alertname", name).put("suture_target", Lab.TARGET);
  }
}
