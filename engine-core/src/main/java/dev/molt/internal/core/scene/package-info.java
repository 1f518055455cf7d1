/** Internal. Scenes as plain data, and their files. Begin at {@code SceneData}. */
@NullMarked
package dev.molt.internal.core.scene;

import org.jspecify.annotations.NullMarked;
