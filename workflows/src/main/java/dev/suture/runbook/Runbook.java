package dev.suture.runbook;

import dev.suture.plan.Diagnosis;

/**
 * One vendor article as pure functions.
 *
 * @param <F> the facts that inspection reads from the target: a small record with no secret in it
 */
public interface Runbook<F> {
  RunbookInfo info();

  Diagnosis diagnose(F facts, Parameters parameters);
}
