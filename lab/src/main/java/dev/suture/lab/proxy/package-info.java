/** Injects network faults between a worker and its target. */
@NullMarked
package dev.suture.lab.proxy;

import org.jspecify.annotations.NullMarked;
