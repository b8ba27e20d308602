/**
 * What outlives Temporal's history, in SQLite or PostgreSQL: runs, audit records, leases and
 * tokens.
 */
@NullMarked
package dev.suture.store;

import org.jspecify.annotations.NullMarked;
