package dev.suture.lab.bosh;

import dev.suture.lab.Lab;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** One TKGI cluster, and the BOSH deployment behind it. */
public final class ServiceInstance {
  static final List<String> TEAMS = List.of("pivotal-container-service-5f2a");

  private static final String MANIFEST =
      """
      name: %s
      releases: [{name: kubo, version: 1.18.2}]
      stemcells: [{alias: default, os: ubuntu-jammy}, {alias: windows, os: windows2019}]
      instance_groups:
      - name: apply-addons
        lifecycle: errand
        stemcell: default
        jobs: [{name: apply-specs, release: kubo, properties: {admin-password: %s}}]
      """;
  private static final String GROUP =
      """
      - name: %s
        stemcell: %s
        azs: [us-east-1a]
        networks: [{name: services}]
        jobs: [{name: %s, release: kubo}]
      """;

  private final String name;
  private final String uuid = UUID.randomUUID().toString();
  private final Set<Variant> variants;
  private final List<Vm> vms = new ArrayList<>();
  private final Set<Vm> patched = ConcurrentHashMap.newKeySet();
  private volatile Status status =
      new Status("CREATE", "succeeded", "Instance provisioning completed");
  private volatile String version = "1.17.2-build.7";
  private volatile List<ConfigStore.Config> deployedConfigs = List.of();

  public enum Variant {
    /** Its VPC has no domain of its own, so the upgrade works. */
    HEALTHY,
    /** The errand fails on something other than coredns. */
    OTHER_ERRAND_FAILURE,
    /** coredns cannot start, although AWS knows the nodes. */
    COREDNS_BROKEN,
    /** It also has a pool of Linux workers, and Windows workers. */
    NODE_POOLS,
    /** The control scripts lack the line that a fix would edit. */
    UNPATCHABLE,
    /** Only its first worker's scripts lack that line. */
    ONE_WORKER_UNPATCHABLE
  }

  public record Status(String action, String state, String description) {}

  ServiceInstance(String name, Set<Variant> variants) {
    this.name = name;
    this.variants = variants;
    vms.addAll(List.of(Vm.create("master", 0), Vm.create("worker", 0), Vm.create("worker", 1)));
    if (is(Variant.NODE_POOLS)) {
      vms.addAll(List.of(Vm.create("worker-large", 0), Vm.create("windows-worker", 0)));
    }
  }

  public String name() {
    return name;
  }

  public String uuid() {
    return uuid;
  }

  public String deployment() {
    return "service-instance_" + uuid;
  }

  public Status status() {
    return status;
  }

  public String version() {
    return version;
  }

  /** The instance group of each VM on which a hostname fix has run. */
  public List<String> patchedGroups() {
    return patched.stream().map(Vm::group).sorted().toList();
  }

  boolean is(Variant variant) {
    return variants.contains(variant);
  }

  List<Vm> vms() {
    return vms;
  }

  void report(String state, String description) {
    status = new Status("UPGRADE", state, description);
  }

  void reach(String newVersion) {
    version = newVersion;
  }

  List<ConfigStore.Config> deployedConfigs() {
    return deployedConfigs;
  }

  void persist(List<ConfigStore.Config> configs) {
    deployedConfigs = configs;
  }

  /** A deploy installs the jobs afresh, so a patch lasts only while its script keeps coming. */
  void reinstall(Vm vm, boolean withFix) {
    if (withFix) {
      patched.add(vm);
    } else {
      patched.remove(vm);
    }
  }

  boolean hasEc2Name(Vm vm) {
    boolean lineMissing =
        is(Variant.UNPATCHABLE) || (is(Variant.ONE_WORKER_UNPATCHABLE) && vm.index() == 0);
    return is(Variant.HEALTHY)
        || is(Variant.COREDNS_BROKEN)
        || (patched.contains(vm) && !lineMissing);
  }

  String manifest() {
    StringBuilder manifest = new StringBuilder(MANIFEST.formatted(deployment(), Lab.SECRET_MARKER));
    for (String group : vms.stream().map(Vm::group).distinct().toList()) {
      String stemcell = group.startsWith("windows") ? "windows" : "default";
      String job = group.equals("master") ? "kube-apiserver" : "kubelet";
      manifest.append(GROUP.formatted(group, stemcell, job));
    }
    return manifest.toString();
  }
}
