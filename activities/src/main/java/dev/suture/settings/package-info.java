/** Reads the files that people write: config, kubeconfigs and secrets. */
@NullMarked
package dev.suture.settings;

import org.jspecify.annotations.NullMarked;
