/** Internal. Fills in a scene's instances from their prefabs, as plain data. Begin at {@code PrefabCache}. */
@NullMarked
package dev.molt.internal.core.prefab;

import org.jspecify.annotations.NullMarked;
