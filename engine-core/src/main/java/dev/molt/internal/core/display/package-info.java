/** Internal. Shows a world in a window, and feeds it the keyboard and mouse. Begin at {@code WorldView}. */
@NullMarked
package dev.molt.internal.core.display;

import org.jspecify.annotations.NullMarked;
