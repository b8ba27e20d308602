/** Host targets: files under one folder of the worker's own machine, and the TKG BOM among them. */
@NullMarked
package dev.suture.files;

import org.jspecify.annotations.NullMarked;
