/** The Pinniped package, and stand-ins for what its post-deploy Job depends on. */
@NullMarked
package dev.suture.lab.pinniped;

import org.jspecify.annotations.NullMarked;
