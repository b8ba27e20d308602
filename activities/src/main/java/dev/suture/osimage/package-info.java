/** Reads a Supervisor's releases and images, patches a Cluster, and follows its rollout. */
@NullMarked
package dev.suture.osimage;

import org.jspecify.annotations.NullMarked;
