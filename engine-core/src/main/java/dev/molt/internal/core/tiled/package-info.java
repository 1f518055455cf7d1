/**
 * Reads maps from the Tiled editor. Begin at {@link dev.molt.internal.core.tiled.MapCache}. The history's snapshots do
 * not copy objects of this package, so a map must never change once it is read.
 */
@NullMarked
package dev.molt.internal.core.tiled;

import org.jspecify.annotations.NullMarked;
