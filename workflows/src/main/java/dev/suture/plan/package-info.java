/**
 * A plan is data. The diff, the dry run, the digest, the undo and the audit record all come from
 * it.
 */
@NullMarked
package dev.suture.plan;

import org.jspecify.annotations.NullMarked;
