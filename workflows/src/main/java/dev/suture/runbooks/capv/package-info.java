/** CAPV v0.7.11 cannot choose among several datacenters: the fix on a running cluster. */
@NullMarked
package dev.suture.runbooks.capv;

import org.jspecify.annotations.NullMarked;
