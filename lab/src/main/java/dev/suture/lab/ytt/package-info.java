/** Applies the small part of ytt's overlay language that the articles use. */
@NullMarked
package dev.suture.lab.ytt;

import org.jspecify.annotations.NullMarked;
