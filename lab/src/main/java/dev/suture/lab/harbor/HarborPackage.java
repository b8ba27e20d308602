package dev.suture.lab.harbor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.service.AutoService;
import dev.suture.lab.carvel.CarvelPackage;
import dev.suture.lab.carvel.KappError;
import dev.suture.lab.carvel.PackageRun;
import dev.suture.lab.cluster.Api;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Deploys Harbor's Certificates. Only the faulty release labels all of them. */
@AutoService(CarvelPackage.class)
public final class HarborPackage implements CarvelPackage {
  static final String REF_NAME = "harbor.tanzu.vmware.com";
  static final String FAULTY_VERSION = "2.11.2+vmware.1-tkg.1";
  static final String FIXED_VERSION = "2.11.2+vmware.1-tkg.2";
  static final String LABEL = "managed-by";
  static final String LABEL_VALUE = "vmware-vRegistry";
  static final String PUBLIC_SECRET = "harbor-tls";

  /** On the PackageInstall: the namespace to deploy to. */
  static final String NAMESPACE = "lab.suture.dev/harbor-namespace";

  /** On the PackageInstall, {@code all} or {@code public}: overrides which secrets are labelled. */
  static final String LABELLED = "lab.suture.dev/harbor-labelled";

  static final Map<String, String> SECRETS_BY_CERTIFICATE =
      Map.of(
          "harbor-ca", "harbor-ca-key-pair",
          "harbor-token-service-cert", "harbor-token-service",
          "harbor-core-internal-cert", "harbor-core-internal-tls",
          "harbor-jobservice-internal-cert", "harbor-jobservice-internal-tls",
          "harbor-portal-internal-cert", "harbor-portal-internal-tls",
          "harbor-registry-internal-cert", "harbor-registry-internal-tls",
          "harbor-trivy-internal-cert", "harbor-trivy-internal-tls",
          "harbor-tls-cert", PUBLIC_SECRET);

  @Override
  public String refName() {
    return REF_NAME;
  }

  @Override
  public List<ObjectNode> render(PackageRun run) {
    return SECRETS_BY_CERTIFICATE.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(names -> certificate(run, names.getKey(), names.getValue()))
        .toList();
  }

  @Override
  public void deploy(PackageRun run, List<ObjectNode> documents) throws KappError {
    Api api = run.cluster().api();
    for (ObjectNode document : documents) {
      Optional<ObjectNode> existing = api.find(CertManager.CERTIFICATE, Key.of(document));
      if (existing.isEmpty()) {
        api.create(CertManager.CERTIFICATE, document);
      } else if (!Json.same(existing.get().path("spec"), document.path("spec"))) {
        api.update(CertManager.CERTIFICATE, existing.get().set("spec", document.path("spec")));
      }
    }
    run.work(Duration.ofMillis(400));
  }

  private static ObjectNode certificate(PackageRun run, String name, String secret) {
    ObjectNode certificate = Json.named(new Key(run.setting(NAMESPACE), name));
    certificate.put("apiVersion", CertManager.CERTIFICATE.apiVersion()).put("kind", "Certificate");
    certificate.withObject("/metadata/labels").put("kapp.k14s.io/app", run.appLabel());
    certificate.putObject("spec").put("secretName", secret);
    if (labelsAll(run) || secret.equals(PUBLIC_SECRET)) {
      certificate.withObject("/spec/secretTemplate/labels").put(LABEL, LABEL_VALUE);
    }
    return certificate;
  }

  private static boolean labelsAll(PackageRun run) {
    String override = run.setting(LABELLED);
    return override.isEmpty() ? run.version().equals(FAULTY_VERSION) : override.equals("all");
  }
}
