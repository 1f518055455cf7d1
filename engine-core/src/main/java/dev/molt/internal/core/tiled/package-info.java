/**
 * Reads maps from the Tiled editor. {@link dev.molt.internal.core.tiled.MapCache} is the front. The history's snapshots do not
 * copy objects of this package, so a map never changes once it is read.
 */
@NullMarked
package dev.molt.internal.core.tiled;

import org.jspecify.annotations.NullMarked;
