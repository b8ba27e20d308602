/** A Kubernetes target: plain JSON objects over the API, with guarded writes and named failures. */
@NullMarked
package dev.suture.kubernetes;

import org.jspecify.annotations.NullMarked;
