/** The JSON routes under /api/v1. */
@NullMarked
package dev.suture.api;

import org.jspecify.annotations.NullMarked;
