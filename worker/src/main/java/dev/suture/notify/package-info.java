/** Tells Slack and other webhooks about runs. Nothing here can fail or delay a run. */
@NullMarked
package dev.suture.notify;

import org.jspecify.annotations.NullMarked;
