/** Internal. Draws a world with Java2D: one renderer for windows and screenshots alike. Begin at {@code Renderer}. */
@NullMarked
package dev.molt.internal.core.render;

import org.jspecify.annotations.NullMarked;
