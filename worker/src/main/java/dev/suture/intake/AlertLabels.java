package dev.suture.intake;

/** The labels of Suture's own alerts, which get them from the scan's gauges. */
public final class AlertLabels {
  public static final String RUNBOOK = "suture_runbook";
  public static final String TARGET = "suture_target";
  public static final String PARAMETER_PREFIX = "suture_param_";

  private AlertLabels() {}
}
