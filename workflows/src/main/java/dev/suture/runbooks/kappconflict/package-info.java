/**
 * An upgrade from a TKG 1.0 release that hangs on a kapp-controller which the cluster's users
 * installed.
 */
@NullMarked
package dev.suture.runbooks.kappconflict;

import org.jspecify.annotations.NullMarked;
