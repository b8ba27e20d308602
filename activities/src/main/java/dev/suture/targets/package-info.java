/** The places that Suture reads and writes, whatever their kind. */
@NullMarked
package dev.suture.targets;

import org.jspecify.annotations.NullMarked;
