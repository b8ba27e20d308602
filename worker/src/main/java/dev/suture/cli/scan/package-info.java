/** The {@code scan} command. */
@NullMarked
package dev.suture.cli.scan;

import org.jspecify.annotations.NullMarked;
