/** Workload cluster nodes that roll for ever because Harbor labels its internal secrets. */
@NullMarked
package dev.suture.runbooks.harbor;

import org.jspecify.annotations.NullMarked;
