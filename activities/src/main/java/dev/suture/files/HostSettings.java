package dev.suture.files;

import dev.suture.text.BadInputException;

/**
 * The {@code host} section of a target.
 *
 * @param folder the only folder whose files may be read or written, on the machine of the worker
 *     that serves the target
 */
public record HostSettings(String folder) {
  public HostSettings {
    if (folder == null || folder.isBlank()) {
      throw new BadInputException("a host target needs a folder, such as ~/.config/tanzu");
    }
  }
}
