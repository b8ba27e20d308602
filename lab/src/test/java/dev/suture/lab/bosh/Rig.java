package dev.suture.lab.bosh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.Lab;
import dev.suture.lab.proxy.FaultProxy;
import java.util.List;
import javax.net.ssl.SSLContext;

/** A foundation of one's own, with a fault proxy in front of each of its servers. */
final class Rig implements AutoCloseable {
  static final String RUNBOOK = "tkgi-aws-hostname";
  static final String TARGET = "lab-tkgi";

  /** What the article has an operator save, with a placeholder for the metadata address. */
  static final String BY_HAND =
      """
      releases: [{name: os-conf, version: 22.2.1}]
      addons:
      - name: aws-dhcp-configuration
        include: {instance_groups: [worker]}
        exclude: {deployments: [pivotal-container-service-<ID>]}
        jobs:
        - name: pre-start-script
          release: os-conf
          properties:
            script: |-
              #!/bin/bash
              edit='s_curl http://metadata.invalid/latest/meta-data/hostname_host $(address-of eth0)_'
              sed -i "$edit" /var/vcap/jobs/kubelet/bin/kubelet_ctl
              sed -i "$edit" /var/vcap/jobs/kube-proxy/bin/kube_proxy_ctl
      """;

  /** Another use of the same job, on every group. */
  static final String FLUENTD =
      """
      releases: [{name: os-conf, version: 22.2.1}]
      addons:
      - name: fluentd
        jobs: [{name: pre-start-script, release: os-conf, properties: {script: "#!/bin/sh"}}]
      """;

  final Foundation foundation;
  final FaultProxy director;
  final FaultProxy directorUaa;
  final FaultProxy tkgi;
  final FaultProxy tkgiUaa;

  Rig(Lab lab) {
    foundation = new Foundation(lab);
    SSLContext tls = lab.certificate().sslContext();
    director = new FaultProxy(foundation.director().url(), tls);
    directorUaa = new FaultProxy(foundation.director().uaa().url(), tls);
    tkgi = new FaultProxy(foundation.tkgi().url(), tls);
    tkgiUaa = new FaultProxy(foundation.tkgi().uaa().url(), tls);
    foundation.director().advertiseUaa(directorUaa.url());
  }

  static String configOf(ServiceInstance cluster) {
    return "suture-aws-hostname-" + cluster.uuid();
  }

  /** It names its Director, so this machine's {@code BOSH_*} variables are never read. */
  ObjectNode settings() {
    ObjectNode settings = foundation.settings();
    settings.put("api", tkgi.url().toString()).put("uaa", tkgiUaa.url().toString());
    settings.withObject("/bosh").put("environment", director.url().toString());
    return settings;
  }

  void addOsConf() {
    foundation.releases().add("os-conf", "22.2.1", "pre-start-script");
  }

  List<FaultProxy> proxies() {
    return List.of(director, directorUaa, tkgi, tkgiUaa);
  }

  @Override
  public void close() {
    proxies().forEach(FaultProxy::close);
    foundation.close();
  }
}
