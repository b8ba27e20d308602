/** A run as users, the audit store and the HTTP API see it. */
@NullMarked
package dev.suture.run;

import org.jspecify.annotations.NullMarked;
