/**
 * The lifecycle's bookkeeping: the audit store, the lock and policy. It runs on the central
 * workers.
 */
@NullMarked
package dev.suture.ledger;

import org.jspecify.annotations.NullMarked;
