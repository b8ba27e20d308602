/** Runs the steps that touch a target: as Temporal activities, and directly for plan and scan. */
@NullMarked
package dev.suture.execution;

import org.jspecify.annotations.NullMarked;
