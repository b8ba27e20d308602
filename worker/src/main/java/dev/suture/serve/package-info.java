/** Wires the parts into one running server. */
@NullMarked
package dev.suture.serve;

import org.jspecify.annotations.NullMarked;
