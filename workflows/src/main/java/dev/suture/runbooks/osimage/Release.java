package dev.suture.runbooks.osimage;

import java.util.List;

/**
 * A Kubernetes release that a Supervisor offers.
 *
 * @param kubernetesVersion what a Cluster stores as its version once it resolves to this release
 * @param excluded why the resolver passes it over, or empty
 * @param images those of its OSImages that exist
 */
public record Release(
    String name,
    ReleaseVersion version,
    String kubernetesVersion,
    String excluded,
    List<Image> images) {

  /** The images that the resolver would find for a selector. It accepts exactly one. */
  List<Image> resolve(Selector selector) {
    return images.stream()
        .filter(image -> image.resolvable() && selector.matches(image.labels()))
        .toList();
  }
}
