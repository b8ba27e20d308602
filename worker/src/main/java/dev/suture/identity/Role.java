package dev.suture.identity;

import dev.suture.json.Labelled;

/** What a user may do. Starting a run and approving one are apart, so that they can be two jobs. */
public enum Role implements Labelled {
  VIEWER,
  OPERATOR,
  APPROVER,
  ADMIN,
  /** Posts alerts, and can read nothing. */
  ALERTER;

  boolean includes(Role other) {
    return switch (this) {
      case ADMIN -> true;
      case OPERATOR -> other == OPERATOR || other == VIEWER || other == ALERTER;
      case APPROVER -> other == APPROVER || other == VIEWER;
      case VIEWER, ALERTER -> other == this;
    };
  }
}
