/** Internal. Applies an editor's changes to a live world. Begin at {@code ScenePatcher}. */
@NullMarked
package dev.molt.internal.core.edit;

import org.jspecify.annotations.NullMarked;
