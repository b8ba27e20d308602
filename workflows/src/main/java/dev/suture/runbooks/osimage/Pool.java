package dev.suture.runbooks.osimage;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The control plane or a machine deployment, as a Cluster's topology lists it.
 *
 * @param selector its own annotation, if it has one
 * @param resolved the labels of the image that the resolver last picked for it, if it recorded them
 */
public record Pool(
    String name, Place place, @Nullable String selector, Map<String, String> resolved) {

  public static final String SELECTOR_ANNOTATION = "run.tanzu.vmware.com/resolve-os-image";

  /** No machine deployment can have this name, since it has a space. */
  public static final String CONTROL_PLANE = "control plane";

  private static final String IMAGE_LABEL = "run.tanzu.vmware.com/os-image";

  /** Where a pool is in the Cluster, and which of the maps on the way to its selector exist. */
  public record Place(
      String pointer, boolean exists, boolean hasMetadata, boolean hasAnnotations) {}

  /** The name of the OSImage that the resolver last picked. */
  public Optional<String> resolvedImage() {
    return Optional.ofNullable(resolved.get(IMAGE_LABEL));
  }
}
