/** What the console's templates are given. Public only because the templates are compiled apart. */
@NullMarked
package dev.suture.console.view;

import org.jspecify.annotations.NullMarked;
