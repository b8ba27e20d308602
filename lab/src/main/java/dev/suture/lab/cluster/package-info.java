/** A lab cluster, and the tools that stand-ins for its controllers are written with. */
@NullMarked
package dev.suture.lab.cluster;

import org.jspecify.annotations.NullMarked;
