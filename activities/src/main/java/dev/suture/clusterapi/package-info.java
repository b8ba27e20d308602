/** Cluster API's kinds, at whichever version a target serves them. */
@NullMarked
package dev.suture.clusterapi;

import org.jspecify.annotations.NullMarked;
