/** Turns Alertmanager's and Grafana's webhooks into runs. Everything in an alert is untrusted. */
@NullMarked
package dev.suture.intake;

import org.jspecify.annotations.NullMarked;
