/** Plans and runs as text for a terminal, as Markdown and as a shell script. */
@NullMarked
package dev.suture.report;

import org.jspecify.annotations.NullMarked;
