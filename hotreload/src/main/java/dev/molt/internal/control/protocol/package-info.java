/**
 * Internal. The control socket, through which another terminal reaches a running engine.
 * Begin at {@code ControlClient}, which describes the wire format.
 */
@NullMarked
package dev.molt.internal.control.protocol;

import org.jspecify.annotations.NullMarked;
