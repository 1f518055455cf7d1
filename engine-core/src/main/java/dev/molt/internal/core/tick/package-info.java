/**
 * Internal. The clock, timers and lerpers. Begin at {@code LiveTicker}, which runs one {@code Job} for each binding.
 */
@NullMarked
package dev.molt.internal.core.tick;

import org.jspecify.annotations.NullMarked;
