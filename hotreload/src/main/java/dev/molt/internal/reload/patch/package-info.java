/** Internal. Gives loaded classes new code, where an edit has kept their shape. {@link PatchPlanner} decides, and {@link Patch} does it. */
@NullMarked
package dev.molt.internal.reload.patch;

import org.jspecify.annotations.NullMarked;
