/** Stand-ins for a Supervisor's release resolver and for Cluster API's webhooks and rollouts. */
@NullMarked
package dev.suture.lab.clusterapi;

import org.jspecify.annotations.NullMarked;
