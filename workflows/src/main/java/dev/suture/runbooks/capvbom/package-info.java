/** CAPV v0.7.11 cannot choose among several datacenters: the fix in the Tanzu CLI's BOM file. */
@NullMarked
package dev.suture.runbooks.capvbom;

import org.jspecify.annotations.NullMarked;
