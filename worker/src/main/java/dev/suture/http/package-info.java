/** The web server, and the routing that puts a role in front of every handler. */
@NullMarked
package dev.suture.http;

import org.jspecify.annotations.NullMarked;
