/** Reads a Supervisor for the kapp-controller-conflict runbook. */
@NullMarked
package dev.suture.kappconflict;

import org.jspecify.annotations.NullMarked;
