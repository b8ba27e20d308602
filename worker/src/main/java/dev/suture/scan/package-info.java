/** Looks for every runbook's fault on every target, read-only and without Temporal. */
@NullMarked
package dev.suture.scan;

import org.jspecify.annotations.NullMarked;
