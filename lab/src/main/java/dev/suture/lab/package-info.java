/** A place to rehearse: real servers, and scenarios that plant faults on them. */
@NullMarked
package dev.suture.lab;

import org.jspecify.annotations.NullMarked;
