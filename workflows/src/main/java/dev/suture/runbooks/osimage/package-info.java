/** Decides which release and node images a cluster is upgraded to, and when it has arrived. */
@NullMarked
package dev.suture.runbooks.osimage;

import org.jspecify.annotations.NullMarked;
