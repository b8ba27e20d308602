/** Who a caller is, and what they may do. */
@NullMarked
package dev.suture.identity;

import org.jspecify.annotations.NullMarked;
