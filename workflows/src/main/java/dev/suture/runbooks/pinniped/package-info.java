/**
 * The Pinniped package is stuck on a post-deploy Job that gave up waiting for its load balancer.
 */
@NullMarked
package dev.suture.runbooks.pinniped;

import org.jspecify.annotations.NullMarked;
