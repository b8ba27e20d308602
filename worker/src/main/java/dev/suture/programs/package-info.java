/** Finds, installs and supervises the outside programs that Suture runs. */
@NullMarked
package dev.suture.programs;

import org.jspecify.annotations.NullMarked;
