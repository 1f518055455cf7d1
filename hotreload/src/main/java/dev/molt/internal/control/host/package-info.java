/** Internal. An engine inside a host game, with or without commands. Begin at {@code HostedEngine}. */
@NullMarked
package dev.molt.internal.control.host;

import org.jspecify.annotations.NullMarked;
