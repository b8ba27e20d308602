package dev.suture.lab.cluster;

import dev.suture.lab.servers.ApiServer;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A running API server and the stand-ins on it. */
public final class LabCluster implements AutoCloseable {
  private final ApiServer server;
  private final Path folder;
  private final Pace pace;
  private final KubernetesClient client;
  private final Api api;
  private final Crds crds;
  private final Map<Class<?>, StandIn> standIns = new LinkedHashMap<>();
  private final Map<Kind, Cache> caches = new HashMap<>();
  private final Deque<Runnable> onClose = new ConcurrentLinkedDeque<>();

  /** Takes over a started server. */
  public LabCluster(ApiServer server, Path folder, Pace pace) {
    this.server = server;
    this.folder = folder;
    this.pace = pace;
    client = server.connect(server.standIns());
    api = new Api(client);
    crds = new Crds(api);
    server.writeKubeconfig(adminKubeconfig(), server.admin(), server.url());
  }

  public ApiServer server() {
    return server;
  }

  public Pace pace() {
    return pace;
  }

  /** Objects as trees, with every right. */
  public Api api() {
    return api;
  }

  /** The client under {@link #api}. The cluster closes it. */
  public KubernetesClient client() {
    return client;
  }

  public Accounts accounts() {
    return new Accounts(api);
  }

  public Path adminKubeconfig() {
    return folder.resolve("admin.kubeconfig");
  }

  /** Where the lab writes the kubeconfig of the account that a worker runs as. */
  public Path workerKubeconfig() {
    return folder.resolve("worker.kubeconfig");
  }

  /** Returns once the kinds are served. A new version of an installed kind is added to it. */
  public void install(List<Kind> kinds) {
    crds.install(kinds);
  }

  /** This cluster's instance of a stand-in, started if it is not running yet. */
  public <T extends StandIn> T use(Class<T> type) {
    synchronized (standIns) {
      StandIn standIn = standIns.get(type);
      if (standIn == null) {
        standIn = load(type);
        install(standIn.crds());
        standIn.start(this);
        standIns.put(type, standIn);
      }
      return type.cast(standIn);
    }
  }

  public List<StandIn> standIns() {
    synchronized (standIns) {
      return List.copyOf(standIns.values());
    }
  }

  /** The one cache of a kind, whose watch starts on first use. */
  public Cache cache(Kind kind) {
    synchronized (caches) {
      Cache cache = caches.get(kind);
      if (cache == null) {
        cache = new Cache(client, kind);
        caches.put(kind, cache);
        onClose(cache::stop);
      }
      return cache;
    }
  }

  /** Calls the reconciler for every object of a kind, now and whenever it changes or goes. */
  public Loop loop(Kind kind, Loop.Reconciler reconciler) {
    Loop loop = new Loop(kind.plural(), reconciler);
    onClose(loop::stop);
    return loop.alsoOn(cache(kind), object -> List.of(Key.of(object)));
  }

  /** Registers clean-up for anything else that a stand-in starts. */
  public void onClose(Runnable cleanUp) {
    onClose.push(cleanUp);
  }

  @Override
  public void close() {
    try {
      for (Runnable next = onClose.poll(); next != null; next = onClose.poll()) {
        next.run();
      }
      client.close();
    } finally {
      server.close();
    }
  }

  private static StandIn load(Class<? extends StandIn> type) {
    return ServiceLoader.load(StandIn.class, type.getClassLoader()).stream()
        .filter(provider -> provider.type().equals(type))
        .findFirst()
        .orElseThrow(
            () -> new IllegalArgumentException(type + " lacks @AutoService(StandIn.class)"))
        .get();
  }
}
