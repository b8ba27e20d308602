package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.cluster.Json;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** One VM of a cluster. Its address is unique in the lab, and so is its node's name. */
record Vm(String group, int index, String id, String cid, String ip) {
  private static final AtomicInteger MADE = new AtomicInteger();

  static Vm create(String group, int index) {
    int number = MADE.getAndIncrement();
    String id = UUID.randomUUID().toString();
    String cid = "i-0" + id.replace("-", "").substring(0, 16);
    return new Vm(
        group, index, id, cid, "10.0.%d.%d".formatted(8 + number / 200, 11 + number % 200));
  }

  boolean linuxWorker() {
    return group.startsWith("worker");
  }

  String hostname(String domain) {
    return "ip-" + ip.replace('.', '-') + "." + domain;
  }

  JsonNode json() {
    ObjectNode json = Json.object().put("agent_id", id).put("cid", cid).put("job", group);
    json.put("index", index).put("id", id).put("az", "us-east-1a").put("expects_vm", true);
    json.putArray("ips").add(ip);
    return json;
  }
}
