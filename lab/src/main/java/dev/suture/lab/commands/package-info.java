/** The demo and lab commands. */
@NullMarked
package dev.suture.lab.commands;

import org.jspecify.annotations.NullMarked;
