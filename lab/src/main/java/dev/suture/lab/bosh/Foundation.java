package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.servers.PrivateFiles;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;

/**
 * A TKGI installation on AWS: four HTTPS servers over one state. Its clusters' workers register as
 * nodes on the lab's real API server.
 */
public final class Foundation implements AutoCloseable {
  /** The client that a worker logs in as, on both UAA servers. */
  public static final String CLIENT = "suture";

  /**
   * What Ops Manager's tiles would have put there, and what the article's command would replace.
   */
  private static final String DEFAULT_CONFIG =
      """
      releases: [{name: syslog, version: 12.2.3}]
      addons:
      - name: syslog
        include: {stemcell: [{os: ubuntu-jammy}]}
        jobs: [{name: syslog_forwarder, release: syslog, properties: {key: %s}}]
      """;

  private final ExecutorService threads = Executors.newCachedThreadPool(Foundation::daemon);
  private final Map<String, ServiceInstance> clusters = new ConcurrentHashMap<>();
  private final Journal journal = new Journal();
  private final Lab lab;
  private final DirectorFront director;
  private final ReleaseStore releases;
  private final ConfigStore configs;
  private final Deployer deployer;
  private final Broker broker;
  private final TkgiFront tkgi;

  public Foundation(Lab lab) {
    this.lab = lab;
    SSLContext tls = lab.certificate().sslContext();
    Supplier<HttpsRoutes> server = () -> new HttpsRoutes(tls, threads);
    director = new DirectorFront(server.get(), new Uaa(server.get()));
    TaskStore tasks = new TaskStore(director);
    releases = new ReleaseStore(director, tasks, journal, threads, lab.pace());
    configs = new ConfigStore(director, journal);
    new DeploymentRoutes(clusters.values(), tasks).addTo(director);
    deployer = new Deployer(tasks, configs, releases, new Kubelets(lab.cluster().api()));
    broker = new Broker(deployer, tasks, journal, threads, lab.pace());
    tkgi = new TkgiFront(server.get(), new Uaa(server.get()), clusters, broker);

    director.uaa().grant(CLIENT, "bosh.admin");
    tkgi.uaa().grant(CLIENT, "pks.clusters.admin");
    releases.add("syslog", "12.2.3", "syslog_forwarder");
    configs.save("default", DEFAULT_CONFIG.formatted(Lab.SECRET_MARKER));
  }

  /** Adds a cluster that has just been through an upgrade, whatever came of it. */
  public ServiceInstance plant(String name, ServiceInstance.Variant... variants) {
    ServiceInstance cluster = new ServiceInstance(name, Set.of(variants));
    broker.backdate(cluster);
    clusters.put(name, cluster);
    return cluster;
  }

  /** The {@code tkgi} section of a target. Its secrets and authority are written to files. */
  public ObjectNode settings() {
    ObjectNode settings = login(tkgi.uaa()).put("api", tkgi.url().toString());
    settings.put("uaa", tkgi.uaa().url().toString());
    settings.set("bosh", login(director.uaa()).put("environment", director.url().toString()));
    return settings;
  }

  private ObjectNode login(Uaa uaa) {
    Path folder = lab.folder().resolve("tkgi").resolve("uaa-" + uaa.url().getPort());
    Path secret = PrivateFiles.write(folder.resolve("secret"), uaa.secretOf(CLIENT));
    Path authority =
        PrivateFiles.write(folder.resolve("ca.pem"), lab.certificate().certificatePem());
    return Json.object()
        .put("client", CLIENT)
        .put("clientSecret", "file:" + secret)
        .put("caCert", authority.toString());
  }

  public Journal journal() {
    return journal;
  }

  public DirectorFront director() {
    return director;
  }

  public ReleaseStore releases() {
    return releases;
  }

  public ConfigStore configs() {
    return configs;
  }

  public Deployer deployer() {
    return deployer;
  }

  public Broker broker() {
    return broker;
  }

  public TkgiFront tkgi() {
    return tkgi;
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "foundation");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public void close() {
    tkgi.close();
    tkgi.uaa().close();
    director.close();
    director.uaa().close();
    threads.shutdownNow();
  }
}
