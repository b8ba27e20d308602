/** The audit trail's records, their hash chain, and the forms in which they are exported. */
@NullMarked
package dev.suture.audit;

import org.jspecify.annotations.NullMarked;
