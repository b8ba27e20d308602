/** What a person or an alert can do to a run from outside: start it, decide on it, cancel it. */
@NullMarked
package dev.suture.launch;

import org.jspecify.annotations.NullMarked;
