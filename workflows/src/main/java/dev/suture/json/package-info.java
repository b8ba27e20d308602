/** The one JSON dialect of workflow history, the audit store and the HTTP API. */
@NullMarked
package dev.suture.json;

import org.jspecify.annotations.NullMarked;
