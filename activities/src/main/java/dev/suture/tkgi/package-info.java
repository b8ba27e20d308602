/** A TKGI installation as a target, and the steps of the runbook {@code tkgi-aws-hostname}. */
@NullMarked
package dev.suture.tkgi;

import org.jspecify.annotations.NullMarked;
