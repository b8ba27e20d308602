/** The TKGI on AWS article: workers whose names AWS does not know, after an upgrade to 1.18. */
@NullMarked
package dev.suture.runbooks.tkgi;

import org.jspecify.annotations.NullMarked;
