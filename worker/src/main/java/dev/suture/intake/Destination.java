package dev.suture.intake;

import dev.suture.runbook.RunbookInfo;
import java.util.Map;

/** The run that an alert asks for. */
record Destination(RunbookInfo runbook, String target, Map<String, String> parameters) {}
