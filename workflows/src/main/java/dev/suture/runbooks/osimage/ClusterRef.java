package dev.suture.runbooks.osimage;

/** The very Cluster that a plan was made for. */
public record ClusterRef(String namespace, String name, String uid) {
  static final String RESOURCE = "clusters.cluster.x-k8s.io";

  public String path() {
    return namespace + "/" + name;
  }
}
