/** A client for the BOSH Director's HTTP API, and for the UAA servers that guard it and TKGI. */
@NullMarked
package dev.suture.bosh;

import org.jspecify.annotations.NullMarked;
