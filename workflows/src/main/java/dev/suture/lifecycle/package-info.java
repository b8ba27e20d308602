/** The one workflow that every runbook runs. It is deterministic and knows no runbook. */
@NullMarked
package dev.suture.lifecycle;

import org.jspecify.annotations.NullMarked;
