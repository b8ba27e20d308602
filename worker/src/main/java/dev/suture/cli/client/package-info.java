/** The commands that call the HTTP API. They load none of the server's libraries. */
@NullMarked
package dev.suture.cli.client;

import org.jspecify.annotations.NullMarked;
