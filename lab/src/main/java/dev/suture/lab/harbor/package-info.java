/**
 * The Harbor package, cert-manager, and the clusters that roll when too many secrets are labelled.
 */
@NullMarked
package dev.suture.lab.harbor;

import org.jspecify.annotations.NullMarked;
