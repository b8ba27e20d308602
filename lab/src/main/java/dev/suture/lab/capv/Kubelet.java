package dev.suture.lab.capv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.suture.lab.cluster.Cache;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;
import dev.suture.lab.cluster.StandIn;
import dev.suture.programs.Loopback;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One node. It starts its pods if the registry has their images, and serves their logs to the API
 * server from a loopback port, which is the only address that the node has.
 */
@AutoService(StandIn.class)
public final class Kubelet implements StandIn {
  static final String NODE = "tkg141mgmt-control-plane";

  private static final Kind NODES = Kind.clusterWide("v1", "Node", "nodes");
  private static final Duration PULL = Duration.ofMillis(1200);
  private static final Duration PULL_RETRY = Duration.ofSeconds(1);
  private static final Set<String> PUBLISHED_TAGS =
      Set.of("v0.7.10_vmware.1", "v0.7.11_vmware.1", "v0.7.12", "v0.8.0_vmware.1");

  private final Set<String> withdrawnTags = ConcurrentHashMap.newKeySet();
  private final Map<String, List<String>> logs = new ConcurrentHashMap<>();

  @Override
  public String standsInFor() {
    return "the kubelet";
  }

  @Override
  public void start(LabCluster cluster) {
    String node =
        """
        metadata: {name: %s}
        status:
          addresses: [{type: InternalIP, address: "%s"}]
          daemonEndpoints: {kubeletEndpoint: {Port: %d}}
        """;
    cluster.api().create(NODES, Json.yaml(node.formatted(NODE, Loopback.HOST, serveLogs(cluster))));
    Cache pods = cluster.cache(Kind.POD);
    cluster.loop(Kind.POD, (key, loop) -> pods.find(key).ifPresent(pod -> run(cluster, pod)));
  }

  /** Makes the registry lack these tags, and have every other that was published. */
  public void withdrawOnly(String... tags) {
    withdrawnTags.clear();
    withdrawnTags.addAll(List.of(tags));
  }

  void log(Key pod, String container, String line) {
    String path = "/containerLogs/%s/%s/%s".formatted(pod.namespace(), pod.name(), container);
    logs.computeIfAbsent(path, unused -> new CopyOnWriteArrayList<>()).add(line);
  }

  private void run(LabCluster cluster, JsonNode pod) {
    boolean fresh = !pod.path("status").has("containerStatuses");
    if (!pod.at("/spec/nodeName").asText().equals(NODE) || !fresh) {
      return;
    }
    cluster.pace().sleep(PULL);
    cluster.api().setStatus(Kind.POD, pod, status(pod, "ErrImagePull"));
    if (!pullable(pod)) {
      cluster.pace().sleep(PULL_RETRY);
      cluster.api().setStatus(Kind.POD, pod, status(pod, "ImagePullBackOff"));
    }
  }

  private ObjectNode status(JsonNode pod, String pullFailure) {
    boolean running = pullable(pod);
    ObjectNode status = Json.object().put("phase", running ? "Running" : "Pending");
    ObjectNode ready = status.putArray("conditions").addObject();
    ready.put("type", "Ready").put("status", running ? "True" : "False");
    for (JsonNode container : pod.at("/spec/containers")) {
      String image = container.path("image").asText();
      ObjectNode entry = status.withArray("containerStatuses").addObject();
      entry.put("name", container.path("name").asText()).put("image", image).put("imageID", "");
      entry.put("restartCount", 0).put("ready", inRegistry(image));
      if (inRegistry(image)) {
        entry.withObject("/state/running").put("startedAt", Json.now());
      } else {
        String message = "Back-off pulling image \"" + image + "\"";
        entry.withObject("/state/waiting").put("reason", pullFailure).put("message", message);
      }
    }
    return status;
  }

  private boolean pullable(JsonNode pod) {
    return pod.at("/spec/containers")
        .valueStream()
        .allMatch(container -> inRegistry(container.path("image").asText()));
  }

  private boolean inRegistry(String image) {
    String tag = image.substring(image.lastIndexOf(':') + 1);
    return image.contains("@") || (PUBLISHED_TAGS.contains(tag) && !withdrawnTags.contains(tag));
  }

  private int serveLogs(LabCluster cluster) {
    try {
      HttpsServer server = HttpsServer.create(new InetSocketAddress(Loopback.ADDRESS, 0), 0);
      server.setHttpsConfigurator(
          new HttpsConfigurator(cluster.server().certificate().sslContext()));
      server.createContext("/containerLogs/", this::sendLog);
      server.start();
      cluster.onClose(() -> server.stop(0));
      return server.getAddress().getPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void sendLog(HttpExchange exchange) throws IOException {
    List<String> lines = logs.getOrDefault(exchange.getRequestURI().getPath(), List.of());
    exchange.sendResponseHeaders(200, 0);
    try (OutputStream body = exchange.getResponseBody()) {
      for (String line : lines) {
        body.write((line + "\n").getBytes(UTF_8));
      }
    }
  }
}
