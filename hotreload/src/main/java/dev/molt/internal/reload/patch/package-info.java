/**
 * Internal. Gives loaded classes new code, where an edit has kept their shape. Begin at {@link PatchPlanner}. For each file,
 * {@link FileEdit} compares the versions and {@link FilePatch} builds the bytes; {@link Patch} applies them.
 */
@NullMarked
package dev.molt.internal.reload.patch;

import org.jspecify.annotations.NullMarked;
