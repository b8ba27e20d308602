/** The command line: finding a command, running it, and talking to the terminal. */
@NullMarked
package dev.suture.cli;

import org.jspecify.annotations.NullMarked;
