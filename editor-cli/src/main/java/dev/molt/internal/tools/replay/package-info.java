/** Internal. Plays replay files as tests. Begin at {@code ReplaySuite}. */
@NullMarked
package dev.molt.internal.tools.replay;

import org.jspecify.annotations.NullMarked;
