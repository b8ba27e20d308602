/** What a runbook plugs into the engine, and the list of installed runbooks. */
@NullMarked
package dev.suture.catalog;

import org.jspecify.annotations.NullMarked;
