package dev.suture.lab.contract;

import java.util.Map;

/** Something planted in the lab for one test of a runbook. */
public interface Subject {
  Map<String, String> parameters();

  /** All that the runbook may touch, as a value that is equal when nothing has changed. */
  Object state();

  /** Asserts on the target itself that the fault is gone. */
  void assertFixed();

  /** Changes the target, as a colleague might, so that the fault stays and the plan differs. */
  void drift();
}
