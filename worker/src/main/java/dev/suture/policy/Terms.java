package dev.suture.policy;

import dev.suture.ledger.Limits;

/** The policy for one runbook on one target, with every rule applied. */
public record Terms(GatePolicy gate, Restraint restraint, Limits limits) {
  static final Terms DEFAULT = new Terms(GatePolicy.DEFAULT, Restraint.DEFAULT, Limits.DEFAULT);

  Terms with(Rule rule) {
    return new Terms(
        rule.approval() == null ? gate : gate.with(rule.name(), rule.approval()),
        rule.restraint() == null ? restraint : restraint.with(rule.restraint()),
        rule.limits() == null ? limits : rule.limits().over(limits));
  }
}
