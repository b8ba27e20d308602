/**
 * Who must approve a run, and when it may write. Everything here is a pure function of the config.
 */
@NullMarked
package dev.suture.policy;

import org.jspecify.annotations.NullMarked;
