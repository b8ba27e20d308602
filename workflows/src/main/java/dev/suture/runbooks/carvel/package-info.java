/** What the runbooks that fix a Carvel package with a ytt overlay share. */
@NullMarked
package dev.suture.runbooks.carvel;

import org.jspecify.annotations.NullMarked;
