/** A stand-in for kapp-controller, modelled on recordings of the real one. */
@NullMarked
package dev.suture.lab.carvel;

import org.jspecify.annotations.NullMarked;
