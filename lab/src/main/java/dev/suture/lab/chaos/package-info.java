/** Strikes runs with faults from outside, and judges them by what their targets recorded. */
@NullMarked
package dev.suture.lab.chaos;

import org.jspecify.annotations.NullMarked;
