/** The meters on {@code /metrics}. */
@NullMarked
package dev.suture.metrics;

import org.jspecify.annotations.NullMarked;
