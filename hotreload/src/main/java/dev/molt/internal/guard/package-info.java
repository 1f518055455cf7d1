/** Internal. Ends script calls that hold a frame past the time limit. */
@NullMarked
package dev.molt.internal.guard;

import org.jspecify.annotations.NullMarked;
