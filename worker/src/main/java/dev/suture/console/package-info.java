/** The web console: its sessions, routes and forms. The templates are in {@code src/main/jte}. */
@NullMarked
package dev.suture.console;

import org.jspecify.annotations.NullMarked;
