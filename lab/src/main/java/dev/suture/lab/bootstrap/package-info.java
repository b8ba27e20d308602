/** A guest cluster whose upgrade hangs on its kapp-controller package. */
@NullMarked
package dev.suture.lab.bootstrap;

import org.jspecify.annotations.NullMarked;
