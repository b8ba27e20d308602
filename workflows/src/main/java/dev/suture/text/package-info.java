/** Pure text functions: hashes, quoting, and the wording of input errors. */
@NullMarked
package dev.suture.text;

import org.jspecify.annotations.NullMarked;
