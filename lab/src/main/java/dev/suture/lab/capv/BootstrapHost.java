package dev.suture.lab.capv;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The Tanzu CLI's config folder on the machine that creates management clusters. */
public record BootstrapHost(Path folder) {
  public static final String TARGET = "lab-host";

  /** Laid out as a TKG BOM is, with another component at the very same tag. */
  public static final String BOM =
      """
      apiVersion: run.tanzu.vmware.com/v1alpha2
      default:
        k8sVersion: v1.21.2+vmware.1-tkg.1
      release:
        version: v1.4.1
      components:
        cluster_api:
        - version: v0.3.23+vmware.1
          images:
            capiControllerImage:
              imagePath: cluster-api/cluster-api-controller
              tag: v0.3.23_vmware.1
        cluster_api_vsphere:
        - version: v0.7.11+vmware.1
          images:
            capvControllerImage:
              imagePath: cluster-api/cluster-api-vsphere-controller
              tag: v0.7.11_vmware.1
        example_addon:
        - version: v0.7.11+vmware.1
          images:
            addonImage:
              imagePath: example/addon
              tag: v0.7.11_vmware.1
      imageConfig:
        imageRepository: projects.registry.vmware.com/tkg
      """;

  /** Writes the BOM of TKG 1.4.1 where the CLI keeps it. */
  public static BootstrapHost plant(Path folder) {
    BootstrapHost host = new BootstrapHost(folder);
    host.write(BOM);
    return host;
  }

  public Path bom() {
    return folder.resolve("tkg/bom/tkg-bom-v1.4.1.yaml");
  }

  public void write(String bom) {
    try {
      Files.createDirectories(folder.resolve("tkg/bom"));
      Files.writeString(bom(), bom);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds this folder to a worker's config as a target. */
  public void addTo(ObjectNode config, String target) {
    config.withObject("/targets/" + target + "/host").put("folder", folder.toString());
  }
}
