/** Reads and writes Carvel packages: PackageInstalls, their Apps, and their overlay secrets. */
@NullMarked
package dev.suture.carvel;

import org.jspecify.annotations.NullMarked;
