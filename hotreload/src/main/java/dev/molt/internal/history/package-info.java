/**
 * Internal. Records play, and goes back in it. Begin at {@link History}: a {@link Timeline} holds the recording,
 * {@link GameState} takes and restores snapshots, and {@link Navigator} gets from a snapshot to any frame.
 */
@NullMarked
package dev.molt.internal.history;

import org.jspecify.annotations.NullMarked;
