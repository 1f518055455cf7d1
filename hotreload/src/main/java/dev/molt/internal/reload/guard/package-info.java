/** Internal. Ends script calls that hold a frame past the time limit. Begin at {@link Watchdog}. */
@NullMarked
package dev.molt.internal.reload.guard;

import org.jspecify.annotations.NullMarked;
