/** Reads suture.yaml strictly, and follows it as it changes. */
@NullMarked
package dev.suture.config;

import org.jspecify.annotations.NullMarked;
