/** Keeps the store in step with the workflows, and answers their questions about policy. */
@NullMarked
package dev.suture.bookkeeping;

import org.jspecify.annotations.NullMarked;
