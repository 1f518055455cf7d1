/** Internal. Puts new code in place between two frames: all of it, or none. */
@NullMarked
package dev.molt.internal.commit;

import org.jspecify.annotations.NullMarked;
