/** Internal. Puts new code in place between two frames: all of it, or none. Begin at {@link Commit}. */
@NullMarked
package dev.molt.internal.reload.commit;

import org.jspecify.annotations.NullMarked;
