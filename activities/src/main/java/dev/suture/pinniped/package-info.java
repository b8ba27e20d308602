/** Reads the Pinniped package, kicks it, and deletes its failed post-deploy Job. */
@NullMarked
package dev.suture.pinniped;

import org.jspecify.annotations.NullMarked;
