package dev.suture.lifecycle;

import dev.suture.run.Outcome;
import java.util.List;

/** How a run ends, and what it leaves on the target. */
record Ending(Outcome outcome, String message, List<String> left) {}
