package dev.suture.run;

import dev.suture.json.Labelled;

/** Where a run is in its lifecycle. */
public enum State implements Labelled {
  DIAGNOSING,
  AWAITING_APPROVAL,
  WAITING,
  APPLYING,
  VERIFYING,
  UNDOING,
  FINISHED
}
