/** The connection to Temporal, embedded or external, and the workers that poll it. */
@NullMarked
package dev.suture.temporal;

import org.jspecify.annotations.NullMarked;
