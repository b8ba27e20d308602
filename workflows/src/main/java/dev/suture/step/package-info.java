/**
 * The activities that touch a target: their names, arguments and failures. They run on the target's
 * site.
 */
@NullMarked
package dev.suture.step;

import org.jspecify.annotations.NullMarked;
