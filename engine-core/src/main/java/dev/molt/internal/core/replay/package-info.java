/** Internal. Replay files: what they hold, and how they are written and played. Begin at {@code Replay}. */
@NullMarked
package dev.molt.internal.core.replay;

import org.jspecify.annotations.NullMarked;
