package dev.suture.plan;

import dev.suture.json.Labelled;

/** What preflight really checked about a change. */
public enum Assurance implements Labelled {
  DRY_RUN_PASSED,
  PERMISSION_ONLY,
  UNCHECKED
}
