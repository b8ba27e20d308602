/** Checks a setup, and says how to mend what fails. */
@NullMarked
package dev.suture.cli.doctor;

import org.jspecify.annotations.NullMarked;
