/** Internal. The live world: actors, components and the frame. One thread owns it. */
@NullMarked
package dev.molt.internal.core.world;

import org.jspecify.annotations.NullMarked;
