/**
 * Kubeconfigs, read as kubectl reads them. The fabric8 loader is not used for this: it falls back
 * to another context when the named one is missing, ignores {@code tokenFile}, and runs exec
 * plugins through a shell and logs their output.
 */
@NullMarked
package dev.suture.kubeconfig;

import org.jspecify.annotations.NullMarked;
