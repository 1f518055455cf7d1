/**
 * Internal. Draws a world. {@code Renderer} does so with Java2D, for windows and screenshots alike, and {@code HostPicture} on a
 * host's canvas.
 */
@NullMarked
package dev.molt.internal.core.render;

import org.jspecify.annotations.NullMarked;
