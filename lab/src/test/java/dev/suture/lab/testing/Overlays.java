package dev.suture.lab.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.suture.lab.carvel.CarvelKinds;
import dev.suture.lab.cluster.Json;
import dev.suture.lab.cluster.Key;
import dev.suture.lab.cluster.Kind;
import dev.suture.lab.cluster.LabCluster;

/** Overlays as a person would write and attach them. */
public final class Overlays {
  /** The kapp-controller article's form, which needs the Deployment to have annotations. */
  public static final String REPLACE_DEPLOYMENT =
      """
      #@ load("@ytt:overlay", "overlay")
      #@overlay/match by=overlay.subset({"kind":"Deployment", "metadata": {"name": "kapp-controller", "namespace":"tkg-system"}})
      ---
      metadata:
        annotations:
          #@overlay/match missing_ok=True
          kapp.k14s.io/update-strategy: fallback-on-replace
      """;

  /** The Harbor article's form, which chooses Certificates by name. */
  public static final String REMOVE_LABEL =
      """
      #@ load("@ytt:overlay", "overlay")

      #@overlay/match by=lambda indexOrKey, left, right: left["kind"] == "Certificate" and not left["metadata"]["name"].startswith("harbor-tls"), expects="1+"

      ---
      spec:
        #@overlay/match when="1+"
        secretTemplate:
          labels:
            #@overlay/match when="1+"
            #@overlay/remove
            managed-by: vmware-vRegistry
      """;

  /** Somebody else's overlay, which has nothing to do with either fault. */
  public static final String UNRELATED =
      """
      #@ load("@ytt:overlay", "overlay")
      #@overlay/match by=overlay.all, expects="0+"
      ---
      spec:
        #@overlay/match missing_ok=True
        revisionHistoryLimit: 3
      """;

  private Overlays() {}

  public static void createSecret(LabCluster cluster, Key secret, String file, String content) {
    ObjectNode object = Json.named(secret);
    object.putObject("stringData").put(file, content);
    cluster.api().create(Kind.SECRET, object);
  }

  /** Sets the annotation with this suffix to a secret's name, or with null removes it. */
  public static void annotate(LabCluster cluster, Key install, String suffix, String secret) {
    String annotation = CarvelKinds.OVERLAY_ANNOTATION + "." + suffix;
    cluster.api().annotate(CarvelKinds.PACKAGE_INSTALL, install, annotation, secret);
  }

  /** Creates a secret with one file named after it, and attaches it. */
  public static void attach(
      LabCluster cluster, Key install, String suffix, String secret, String content) {
    createSecret(cluster, install.sibling(secret), secret + ".yaml", content);
    annotate(cluster, install, suffix, secret);
  }
}
