/** Internal. Play, pause, step and stop, and the loop that drives them in real time. Begin at {@code Session}. */
@NullMarked
package dev.molt.internal.core.session;

import org.jspecify.annotations.NullMarked;
