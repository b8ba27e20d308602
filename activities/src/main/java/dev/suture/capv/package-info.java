/** Reads the CAPV controller and its VSphereClusters, and changes the controller's image. */
@NullMarked
package dev.suture.capv;

import org.jspecify.annotations.NullMarked;
