/** The lab's real etcd and Kubernetes API servers. */
@NullMarked
package dev.suture.lab.servers;

import org.jspecify.annotations.NullMarked;
