/** Internal. Applies an editor's changes to a live world. Begin at {@code ScenePatcher}. */
@NullMarked
package dev.molt.internal.edit;

import org.jspecify.annotations.NullMarked;
