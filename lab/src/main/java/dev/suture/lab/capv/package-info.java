/** A cluster and a bootstrap host of TKG 1.4.1, and stand-ins for CAPV and what runs it. */
@NullMarked
package dev.suture.lab.capv;

import org.jspecify.annotations.NullMarked;
