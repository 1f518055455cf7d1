/**
 * Internal. Draws a world. Begin at {@code Painter}, which gives scripts a {@code LiveCanvas} over any back end.
 * {@code Renderer} uses it with the {@code SoftwareBackend}, for windows and screenshots; a host brings its own.
 */
@NullMarked
package dev.molt.internal.core.render;

import org.jspecify.annotations.NullMarked;
