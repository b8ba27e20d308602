package dev.suture.runbooks.capv;

/** A container image reference. A part that it does not have is empty. */
public record Image(String repository, String tag, String digest) {
  public static Image parse(String reference) {
    int at = reference.indexOf('@');
    String name = at < 0 ? reference : reference.substring(0, at);
    String digest = at < 0 ? "" : reference.substring(at + 1);
    int colon = name.lastIndexOf(':');
    // A colon before the last slash belongs to the registry's port.
    if (colon <= name.lastIndexOf('/')) {
      return new Image(name, "", digest);
    }
    return new Image(name.substring(0, colon), name.substring(colon + 1), digest);
  }

  public boolean pinned() {
    return !digest.isEmpty();
  }

  /** True for v0.7.11, and for a bare digest, which could be any release. */
  public boolean suspect() {
    return CapvTags.faulty(tag) || (pinned() && tag.isEmpty());
  }

  String withTag(String other) {
    return repository + ":" + other;
  }
}
