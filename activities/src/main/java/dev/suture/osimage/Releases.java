package dev.suture.osimage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.suture.kubernetes.KubeObject;
import dev.suture.kubernetes.KubernetesTarget;
import dev.suture.kubernetes.Resource;
import dev.suture.runbooks.osimage.Image;
import dev.suture.runbooks.osimage.Os;
import dev.suture.runbooks.osimage.Release;
import dev.suture.runbooks.osimage.ReleaseVersion;
import dev.suture.step.Trouble;
import dev.suture.targets.TargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Joins a Supervisor's releases to their OSImages, and those to their content library items. */
final class Releases {
  static final Resource RELEASES =
      new Resource("run.tanzu.vmware.com", "v1alpha3", "tanzukubernetesreleases");
  static final Resource IMAGES = new Resource("run.tanzu.vmware.com", "v1alpha3", "osimages");
  static final Resource ITEMS =
      new Resource("imageregistry.vmware.com", "v1alpha1", "clustercontentlibraryitems");

  private static final Resource RENAMED_RELEASES =
      new Resource("kubernetes.vmware.com", "v1alpha1", "kubernetesreleases");

  private Releases() {}

  static List<Release> read(KubernetesTarget target) {
    List<KubeObject> offered = listReleases(target);
    Map<String, Image.LibraryItem> items = libraryItems(target);
    Map<String, Image> images = new HashMap<>();
    for (KubeObject image : target.list(IMAGES, null, "")) {
      if (!image.deleting()) {
        images.put(image.name(), image(image, items));
      }
    }
    List<Release> releases = new ArrayList<>();
    for (KubeObject release : offered) {
      Optional<ReleaseVersion> version = ReleaseVersion.parse(release.text("/spec/version"));
      if (version.isPresent() && !release.deleting()) {
        releases.add(release(release, version.get(), images));
      }
    }
    return releases;
  }

  private static List<KubeObject> listReleases(KubernetesTarget target) {
    try {
      return target.list(RELEASES, null, "");
    } catch (TargetException e) {
      if (e.trouble() != Trouble.NOT_SERVED) {
        throw e;
      }
      return target.list(RENAMED_RELEASES, null, "");
    }
  }

  /** By each name that an OSImage may use: the virtual machine image's, and the display name. */
  private static Map<String, Image.LibraryItem> libraryItems(KubernetesTarget target) {
    List<KubeObject> objects =
        target
            .discover(ITEMS.group(), ITEMS.plural(), "v1alpha2", "v1alpha1")
            .map(resource -> target.list(resource, null, ""))
            .orElse(List.of());
    Map<String, Image.LibraryItem> items = new HashMap<>();
    for (KubeObject object : objects) {
      Image.LibraryItem item =
          new Image.LibraryItem(
              object.name(), object.isTrue("Ready"), object.flag("/status/cached"));
      items.put(object.name().replaceFirst("^clitem-", "vmi-"), item);
      items.putIfAbsent(object.text("/status/name"), item);
    }
    items.remove("");
    return items;
  }

  private static Release release(
      KubeObject release, ReleaseVersion version, Map<String, Image> images) {
    List<Image> shipped =
        release.items("/spec/osImages").stream()
            .map(reference -> images.get(reference.text("/name")))
            .filter(Objects::nonNull)
            .toList();
    String kubernetesVersion = release.text("/spec/kubernetes/version");
    return new Release(release.name(), version, kubernetesVersion, exclusion(release), shipped);
  }

  private static Image image(KubeObject image, Map<String, Image.LibraryItem> items) {
    Image.LibraryItem item =
        items.getOrDefault(image.text("/spec/image/ref/name"), items.get(image.name()));
    return new Image(image.name(), labels(image), exclusion(image), item);
  }

  /** The resolver derives these labels in its own cache, so the object need not carry them. */
  private static Map<String, String> labels(KubeObject image) {
    Map<String, String> labels = new TreeMap<>(image.labels());
    ReleaseVersion.parse(image.text("/spec/kubernetesVersion"))
        .ifPresent(version -> version.prefixLabels().forEach(prefix -> labels.put(prefix, "")));
    labels.put("os-type", image.text("/spec/os/type"));
    labels.put(Os.NAME_LABEL, image.text("/spec/os/name"));
    labels.put(Os.VERSION_LABEL, image.text("/spec/os/version"));
    labels.put(Os.ARCH_LABEL, image.text("/spec/os/arch"));
    String type = image.text("/spec/image/type");
    labels.put("image-type", type);
    flatten(type, image.json().at("/spec/image/ref"), labels);
    return labels;
  }

  private static void flatten(String key, JsonNode value, Map<String, String> labels) {
    if (value.isValueNode()) {
      labels.put(key, value.asText().replace("+", "---"));
    }
    value.forEachEntry((field, inner) -> flatten(key + "-" + field, inner, labels));
  }

  private static String exclusion(KubeObject object) {
    Stream<String> labelled =
        Stream.of("incompatible", "deactivated", "invalid").filter(object.labels()::containsKey);
    Stream<String> reported =
        Stream.of("Compatible", "Valid", "Ready")
            .filter(type -> isFalse(object, type))
            .map(type -> "not " + type.toLowerCase(Locale.ROOT));
    return Stream.concat(labelled, reported).findFirst().orElse("");
  }

  private static boolean isFalse(KubeObject object, String type) {
    return object.condition(type).filter(found -> found.status().equals("False")).isPresent();
  }
}
