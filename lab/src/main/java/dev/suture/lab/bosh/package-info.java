/** Stand-ins for a BOSH Director, TKGI and their two UAA servers, over HTTPS on loopback. */
@NullMarked
package dev.suture.lab.bosh;

import org.jspecify.annotations.NullMarked;
