/** Internal. Turns scene data into live actors, and back. Begin at {@code SceneBuilder} and {@code SceneCapture}. */
@NullMarked
package dev.molt.internal.core.livescene;

import org.jspecify.annotations.NullMarked;
