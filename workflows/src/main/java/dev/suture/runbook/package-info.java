/** What every runbook provides: its name, its parameters, and a pure decision. */
@NullMarked
package dev.suture.runbook;

import org.jspecify.annotations.NullMarked;
