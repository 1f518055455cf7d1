/**
 * Internal. A class has a loaded shape, which its first load fixes, and a source shape, which follows its file. {@link ClassTable} says
 * where each member of the second lives in the first, and {@link Spares} makes the room for that.
 */
@NullMarked
package dev.molt.internal.reload.shape;

import org.jspecify.annotations.NullMarked;
