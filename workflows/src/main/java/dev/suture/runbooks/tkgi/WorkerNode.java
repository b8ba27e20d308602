package dev.suture.runbooks.tkgi;

/**
 * A BOSH worker VM, and how it appears in Kubernetes.
 *
 * @param vm the VM's id at AWS
 * @param node the node's name, or empty if it has none
 */
public record WorkerNode(String vm, String node, Standing standing) {
  public enum Standing {
    MISSING,
    /** It has the cloud provider's taint, or no provider id. */
    UNINITIALIZED,
    NOT_READY,
    READY
  }

  /** Whether AWS's controller has failed to match it to its VM, which is the fault's mark. */
  public boolean unknownToAws() {
    return standing == Standing.MISSING || standing == Standing.UNINITIALIZED;
  }

  public String describe() {
    return switch (standing) {
      case MISSING -> vm + " has no node";
      case UNINITIALIZED -> node + " is uninitialized";
      case NOT_READY -> node + " is not Ready";
      case READY -> node + " is Ready";
    };
  }
}
