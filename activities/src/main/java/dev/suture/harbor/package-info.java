/**
 * Reads a Supervisor for the harbor-tls-label runbook. Harbor's secrets hold private keys, so only
 * their metadata is asked for.
 */
@NullMarked
package dev.suture.harbor;

import org.jspecify.annotations.NullMarked;
